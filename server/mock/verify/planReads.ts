import { answersBytes } from '../../../schemas/endpoints/definition';
import type { Endpoints } from '../../../schemas/endpoints/vocabulary';
import { fromTexts } from '../../lender/gateway/readPayload';
import { getBinding, type EndpointBinding } from '../../lender/profile/binding';
import type { WireObject } from '../../lender/profile/fieldMap';
import type { Profile } from '../../lender/profile/profile';

export interface PlannedRead {
  binding: EndpointBinding;
  payload: WireObject;
  /** Required fields that were not given, so that the read is skipped. */
  lacking: string[];
}

/** Values that need no knowledge of the borrower. */
const harmless: Record<string, string> = { pay_type: '1', pid: '0' };

/** Every read that this profile forwards, and never a write. */
export function planReads(
  endpoints: Endpoints,
  profile: Profile,
  given: Record<string, string>,
): PlannedRead[] {
  const values = { ...harmless, ...(given.orderId && { orderNo: given.orderId }), ...given } as Record<
    string,
    string | undefined
  >;
  const bindings = Object.entries(endpoints).map(([name, endpoint]) => getBinding(name, endpoint, profile));
  return bindings
    .filter(
      ({ endpoint, isForwarded }) =>
        endpoint.kind === 'read' && !answersBytes(endpoint) && !endpoint.serverKeyOnly && isForwarded,
    )
    .map((binding) => {
      const { properties = {}, required = [] } = binding.endpoint.request;
      const known = Object.entries(values).filter(([name]) => Object.hasOwn(properties, name));
      return {
        binding,
        payload: fromTexts(binding.endpoint.request, known),
        lacking: required.filter((name) => values[name] === undefined),
      };
    });
}
