import type { Endpoint } from './definition';

export const jointEndpoints = {} as const satisfies Record<string, Endpoint>;
