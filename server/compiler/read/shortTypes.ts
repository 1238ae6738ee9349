import { asObject, isObject, type Json } from '../../../schemas/values';
import { locate, recordPlaces } from '../../base/json/places';

/** In a screen or a fragment, spells each declaration `"orderId": "id"` out as `"orderId": { "type": "id" }`. */
export function expandShortTypes(file: Json | undefined): void {
  const { params, stored, fields, actions } = asObject(file);
  const ofActions = Object.values(asObject(actions)).map((action) => asObject(action).params);
  for (const declarations of [params, stored, fields, ...ofActions].filter(isObject)) {
    for (const [name, type] of Object.entries(declarations)) {
      if (typeof type !== 'string') continue;
      const [long, place] = [{ type }, locate(declarations, name)];
      recordPlaces(long, place).values.set('type', place);
      declarations[name] = long;
    }
  }
}
