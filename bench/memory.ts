import { callRequest, newBorrower, pageRequest } from './borrowers';
import { hammer } from './hammer';
import { emptyCache, takePeakMegabytes } from './processes';
import { printTable } from './report';
import { startCommand, startLender } from './setUp';

const [stretches, seconds] = [5, 24];

const loads = {
  pages: () => pageRequest(newBorrower()),
  reads: () => callRequest(newBorrower(), 'loan-detail-confirm', { productId: '1' }, 'read'),
  writes: () => callRequest(newBorrower(), 'event-save', { moduleId: 1, positionId: 1 }, 'write'),
};

/** Pages, reads and writes at full speed, each from a new borrower and address, until the server's tables are full. */
export async function memory(): Promise<void> {
  // A first start is the worst: the compiler's thread is still walking the journeys when the load begins.
  emptyCache();
  const layar = await startCommand(await startLender(0));
  const rows = [['the start', 0, 0, 0, takePeakMegabytes(layar)]];
  for (let stretch = 0; stretch < stretches; stretch++) {
    const counts: number[] = [];
    for (const requests of Object.values(loads))
      counts.push((await hammer({ ...layar, requests }, seconds / 3)).count);
    rows.push([`${stretch * seconds}–${(stretch + 1) * seconds}`, ...counts, takePeakMegabytes(layar)]);
  }
  printTable(['seconds', ...Object.keys(loads), 'peak resident MB'], rows);
}
