import type { Behaviour } from './behaviour';
import { complaintBehaviours } from './complaints';
import { cardBehaviours } from './cards';
import { jointBehaviours } from './joint';
import { supportBehaviours } from './support';
import { promotionBehaviours } from './promotion';
import { loanBehaviours } from './loans';
import { repaymentBehaviours } from './repayment';

export const behaviours: Record<string, Behaviour> = {
  ...loanBehaviours,
  ...repaymentBehaviours,
  ...complaintBehaviours,
  ...cardBehaviours,
  ...jointBehaviours,
  ...supportBehaviours,
  ...promotionBehaviours,
};
