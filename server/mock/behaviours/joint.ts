import type { Behaviour } from './behaviour';

export const jointBehaviours: Record<string, Behaviour> = {};
