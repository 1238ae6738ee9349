import type { Endpoint } from './definition';

export const promotionEndpoints = {} as const satisfies Record<string, Endpoint>;
