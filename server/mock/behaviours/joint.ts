import { asList, asObject, asText } from '../../../schemas/values';
import { LenderRefusal, say, type Behaviour } from './behaviour';

export const jointBehaviours: Record<string, Behaviour> = {
  'joint-link'({ payload }, world) {
    const products = asList(asObject(world.fixture('joint-query')).products).map(asObject);
    if (products.find(({ id }) => id === payload.productId)?.clickable !== 1)
      throw new LenderRefusal(4301, say(world, 'productClosed'));
    return world.fixture('joint-link', { productId: asText(payload.productId) });
  },
};
