import type { Fault, Scenario } from '../../schemas/files/fixtures';
import type { World } from './behaviours/behaviour';
import type { Borrower } from './borrowers';

/** A hung call is let go after this, so that none is held for ever. */
export const hangMs = 120_000;

const scenarioHits = (): Map<string, number> => new Map();

/** The fault that strikes this call, if any: the console's first, then the scenario's. */
export function takeFault(borrower: Borrower, world: World, endpoint: string): Fault | undefined {
  for (const key of [endpoint, '*']) {
    const fault = borrower.faults.get(key);
    if (fault?.times !== undefined && --fault.times <= 0) borrower.faults.delete(key);
    if (fault) return fault;
  }
  const scripted: Scenario['faults'] = world.scenario?.faults ?? {};
  const key = Object.hasOwn(scripted, endpoint) ? endpoint : '*';
  const fault = scripted[key];
  if (!fault) return undefined;
  const hits = world.state(scenarioHits);
  hits.set(key, (hits.get(key) ?? 0) + 1);
  return (hits.get(key) ?? 0) <= (fault.times ?? Infinity) ? fault : undefined;
}
