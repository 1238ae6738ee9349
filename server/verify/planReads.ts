import { endpoints } from '../../schemas/endpoints';
import type { ValueSchema } from '../../schemas/values';
import type { Profile } from '../profile/profile';
import { wiringOf, type Wiring } from '../profile/wiring';

export interface PlannedRead {
  wiring: Wiring;
  payload: Record<string, string | number>;
  /** Required fields that were not given, so that the read is skipped. */
  lacking: string[];
}

/** Values that need no knowledge of the borrower. */
const harmless: Record<string, string> = { pay_type: '1', pid: '0' };

function valueFor(field: ValueSchema, given: string): string | number {
  return field.type === 'integer' && /^-?\d+$/.test(given) ? Number(given) : given;
}

/** Every read that this profile forwards, and never a write. */
export function planReads(profile: Profile, given: Record<string, string>): PlannedRead[] {
  const values = { ...harmless, ...(given.orderId && { orderNo: given.orderId }), ...given } as Record<
    string,
    string | undefined
  >;
  const wirings = Object.entries(endpoints).map(([name, endpoint]) => wiringOf(name, endpoint, profile));
  return wirings
    .filter(({ endpoint, isForwarded }) => endpoint.kind === 'read' && isForwarded)
    .map((wiring) => {
      const { properties = {}, required = [] } = wiring.endpoint.request;
      const known = Object.entries(properties).flatMap(([name, field]) =>
        values[name] === undefined ? [] : [[name, valueFor(field, values[name])] as const],
      );
      return {
        wiring,
        payload: Object.fromEntries(known),
        lacking: required.filter((name) => values[name] === undefined),
      };
    });
}
