// What the engine's lock on a payment in doubt needs to know of a screen.
import type { CompiledNode, Expression } from '../../../schemas/compiled';
import { placeOf } from '../../json/places';
import { objectsIn } from '../objectsIn';
import { fail, type Context } from './context';
import { compileNodes } from './nodes';

function usesLocals(code: unknown): boolean {
  if (!code || typeof code !== 'object') return false;
  return Array.isArray(code) && code[0] === 'local' ? true : Object.values(code).some(usesLocals);
}

/** Notes which loan a payment is for, where that can be known before the tap. */
export function noteLoan(field: string, payload: Expression, { tally }: Context): void {
  const loan: Expression =
    Array.isArray(payload) && payload[0] === 'object' ? (payload[1][field] ?? null) : ['.', payload, field];
  if (!usesLocals(loan)) tally.loans.set(JSON.stringify([field, loan]), [field, loan]);
}

/** The panel can only lead away, so that no edit to it can pay again or trap the borrower. */
export function compileInDoubt(context: Context): CompiledNode[] {
  const nodes = compileNodes(context.screen.inDoubt, context);
  const parts = objectsIn(nodes);
  const place = placeOf(context.screen, 'inDoubt');
  if (parts.some((step) => step.do === 'call'))
    fail(context, place, 'bad-value', '"inDoubt" only words the lock, so it cannot call the lender.');
  else if (!parts.some((part) => 'href' in part))
    fail(
      context,
      place,
      'missing-property',
      '"inDoubt" needs a link to where the borrower can see whether they paid.',
    );
  return nodes;
}
