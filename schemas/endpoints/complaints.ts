import type { Endpoint } from './definition';

export const complaintEndpoints = {} as const satisfies Record<string, Endpoint>;
