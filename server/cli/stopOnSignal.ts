/** Calls in flight get this long to finish. */
const graceMs = 8000;

export function stopOnSignal(close: () => Promise<unknown>): void {
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.once(signal, () => {
      setTimeout(() => {
        console.error(`Stopped with calls still in flight after ${graceMs / 1000} s.`);
        process.exit(1);
      }, graceMs);
      void close().then(() => process.exit(0));
    });
  }
}
