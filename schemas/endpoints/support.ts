import type { Endpoint } from './definition';

export const supportEndpoints = {} as const satisfies Record<string, Endpoint>;
