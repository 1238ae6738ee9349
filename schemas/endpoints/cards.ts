import type { Endpoint } from './definition';

export const cardEndpoints = {} as const satisfies Record<string, Endpoint>;
