import type { Behaviour } from './behaviour';

export const cardBehaviours: Record<string, Behaviour> = {};
