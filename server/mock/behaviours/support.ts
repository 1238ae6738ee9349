import type { Behaviour } from './behaviour';

export const supportBehaviours: Record<string, Behaviour> = {};
