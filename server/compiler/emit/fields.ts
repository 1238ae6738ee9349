// What follows from a field's declaration: how its text is tidied, and whether a draft may hold it.
import type { FieldFile } from '../../../schemas/files/screen';
import { rules, type RuleDefinition } from '../../../schemas/language/rules';
import type {
  CompiledField,
  CompiledNode,
  CompiledRead,
  Expression,
  Mask,
} from '../../../schemas/messages/compiled';
import { mapValues, own } from '../../../schemas/values';
import { objectsIn } from '../objectsIn';
import { getMembers, type Context, type Namespace } from './context';

type Fields = Record<string, FieldFile>;

/** A code this short, such as one from an SMS, stops at its length. Anything longer names someone or something. */
const maxCodeLength = 8;

const privateName =
  /\b(pan|aa?dh?aa?r|nik|ktp|npwp|kk|pass?port?|voter|licen[cs]e|identity|(id|tax)( number| no| num)|(national|tax) id|acc|acct|account|rekening|norek|iban|upi|vpa|card|kartu|cvv|cvc|m?pin|otp|password)( (number|no|num|nr|id|again|confirm|confirmation|\d+))*$/;

const rulesOn = (field: FieldFile): RuleDefinition[] =>
  (field.validations ?? []).map(({ rule }) => rules[rule]);

/** The field, and those that it must equal. */
function withTwins(field: FieldFile, fields: Fields): FieldFile[] {
  const names = (field.validations ?? []).flatMap((rule) => (rule.rule === 'equals' && rule.field) || []);
  return [field, ...names.flatMap((name) => own(fields, name) ?? [])];
}

/** The mask that a field's rules call for. */
function maskForRules(field: FieldFile): Mask | undefined {
  const written = field.validations ?? [];
  const shaping = written.filter(({ rule }) => 'mask' in rules[rule]);
  const [mask, ...others] = new Set(rulesOn(field).flatMap((rule) => rule.mask ?? []));
  // A pattern may ask for the separators, and a field that is only sometimes a phone number also takes letters.
  if (others.length > 0 || written.some(({ rule }) => rule === 'pattern')) return undefined;
  return mask === 'identifier' || shaping.some(({ when }) => when === undefined) ? mask : undefined;
}

function findMask(field: FieldFile, fields: Fields): Mask | undefined {
  return (
    field.mask ??
    withTwins(field, fields)
      .map((one) => maskForRules(one) ?? (one === field ? undefined : one.mask))
      .find(Boolean)
  );
}

/** An identity, card or account number, or a secret: by its rules, its mask or its name. */
export function isPrivateField(name: string, fields: Fields, isTyped = true): boolean {
  const words = name
    .replace(/([a-z])([A-Z\d])/g, '$1 $2')
    .replace(/_/g, ' ')
    .toLowerCase();
  const isNumber = (field: FieldFile): boolean =>
    rulesOn(field).some((rule) => rule.isPrivate) ||
    field.mask === 'bankCard' ||
    (field.mask === 'digits' && (field.maxLength ?? 0) > maxCodeLength);
  const field = own(fields, name) ?? { type: 'text' };
  const twins = (field.validations ?? []).flatMap((rule) => (rule.rule === 'equals' && rule.field) || []);
  return (
    isNumber(field) ||
    (isTyped && privateName.test(words)) ||
    twins.some((twin) => isPrivateField(twin, { ...fields, [name]: { type: 'text' } }, isTyped))
  );
}

/** Whether cutting it at `maxLength` could make it another number or address. */
export function isNeverCut(name: string, fields: Fields): boolean {
  const field = own(fields, name);
  if (!field?.maxLength) return false;
  const mask = findMask(field, fields);
  if (mask === 'amount' || rulesOn(field).some((rule) => rule.mask)) return true;
  return field.maxLength > maxCodeLength && (!!mask || isPrivateField(name, fields));
}

export const takesAmount = ({ type, mask }: FieldFile): boolean => type === 'money' || mask === 'amount';

/** Text that is no clear amount is held as `{ typed }`. */
export const unreadAmount = (name: string): Expression => ['.', ['get', 'state', name], 'typed'];

/** Expressions read a field tidied, whether it was typed, set, restored or given as `initial`. */
export function withTidyValues(names: Namespace, fields: Fields): Namespace {
  return {
    names: names.names,
    resolve(name) {
      const value = names.resolve(name);
      const field = own(fields, name);
      if (!field || value.code === null) return value;
      if (takesAmount(field))
        return { ...value, code: ['?', unreadAmount(name), field.type === 'money' ? null : '', value.code] };
      const mask = withTwins(field, fields).map(maskForRules).find(Boolean);
      if (!mask || value.type.kind !== 'text') return value;
      return {
        ...value,
        code: mask === 'phone' ? ['call', '$phone', value.code] : ['call', '$tidy', value.code, mask],
      };
    },
  };
}

export function compileFields(
  { screen, tally }: Context,
  sections: CompiledNode[],
): Record<string, CompiledField> {
  const { fields = {} } = screen;
  // A variant may have removed a field's input, which is to hide it.
  const inputs = new Set([
    ...tally.inputs,
    ...objectsIn(screen.sections).map((node) => node.widget && node.field),
  ]);
  return mapValues(fields, (field, name) => {
    const { type, maxLength, inDraft = true, consent } = field;
    const mask = type === 'text' ? findMask(field, fields) : field.mask;
    const hints = objectsIn(sections)
      .filter((node) => node.widget === 'input' && node.field === name)
      .map((node) => getMembers(node.props).autocomplete);
    const isTyped = hints.length > 0;
    const isPrivate =
      isPrivateField(name, fields, isTyped) || hints.includes('cc-number') || hints.includes('one-time-code');
    // A consent is given afresh, and hiding its box must not waive it.
    const isDrafted = screen.keepDraft && inDraft && !consent && !isPrivate;
    const isKnownText = mask === 'phone' || mask === 'amount' || mask === 'address' || hints.includes('tel');
    return {
      ...(maxLength && { maxLength }),
      ...(mask && { mask }),
      ...(isDrafted && { inDraft: true }),
      ...(isDrafted && isTyped && !isKnownText && { isFreeText: true }),
      ...(inputs.has(name) && !consent && { hasInput: true }),
      ...(type === 'money' && { isMoney: true }),
      ...(isNeverCut(name, fields) && { isIdentifier: true }),
    };
  });
}

/** The piece that keeps drafts and follows reads, if the screen does either. */
export function formPieces({ screen }: Context, reads: Record<string, CompiledRead>): string[] {
  return screen.keepDraft || Object.values(reads).some((read) => read.follows) ? ['forms'] : [];
}
