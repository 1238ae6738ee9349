import type { Behaviour } from './behaviour';

export const promotionBehaviours: Record<string, Behaviour> = {};
