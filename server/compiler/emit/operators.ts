import type { BinaryOperator, Expression } from '../../../schemas/messages/compiled';
import type { Place } from '../../base/json/places';
import { booleanType, describe, integerType, isOpen, type Type } from '../types/types';
import { fail, fold, type Context, type Typed } from './context';

const moneyType: Type = { kind: 'money' };
const moneyFunctions: Partial<Record<BinaryOperator, string>> = {
  '+': '$add',
  '-': '$subtract',
  '*': '$times',
};

/** `+`, `-`, `*` and the comparisons where a side is money. The other side is money too, or a whole number. */
export function moneyOperation(
  operator: BinaryOperator,
  sides: [Typed, Typed],
  place: Place,
  context: Context,
): Typed {
  const stranger = sides.find(
    ({ type }) => type.kind !== 'money' && type.kind !== integerType.kind && !isOpen(type),
  );
  if (stranger) {
    const hint = operator === '+' ? ' Show it with money(…).' : '';
    return fail(context, place, 'wrong-type', `Money does not go with ${describe(stranger.type)}.${hint}`);
  }
  if (operator === '%' || (operator === '*' && sides.every(({ type }) => type.kind === 'money')))
    return fail(
      context,
      place,
      'wrong-type',
      'Money can be multiplied by a whole number. For a share, use percent(…) or divide(…).',
    );
  const codes = sides.map(({ code }) => code);
  const name = moneyFunctions[operator];
  const code: Expression = name ? ['call', name, ...codes] : [operator, ['call', '$compare', ...codes], 0];
  return { code: fold(context, code, codes), type: name ? moneyType : booleanType };
}
