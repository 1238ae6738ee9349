import type { Behaviour } from './behaviour';

export const complaintBehaviours: Record<string, Behaviour> = {};
