export type Queue = <Result>(work: () => Promise<Result>) => Promise<Result>;

/** Runs jobs one at a time, in the order they came. One that fails holds up no other. */
export function createQueue(): Queue {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const result = last.then(work);
    last = result.catch(() => {});
    return result;
  };
}
