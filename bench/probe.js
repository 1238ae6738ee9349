// Loaded into a server before it starts. Each message gets its memory, and its thread's longest block since the last.
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { isMainThread } from 'node:worker_threads';

if (isMainThread) {
  const delays = monitorEventLoopDelay({ resolution: 1 });
  delays.enable();
  process.on('message', () => {
    const [megabytes, peak] = [process.memoryUsage.rss(), process.resourceUsage().maxRSS * 1024].map(
      (bytes) => Math.round(bytes / 1e6),
    );
    process.send?.({ blockedMs: delays.max / 1e6, megabytes, peak });
    delays.reset();
  });
}
