// A field's rules, as expressions that are true while they are met.
import { showTypedAmount } from '../../../client/format/amounts';
import type { CompiledValidation, Expression } from '../../../schemas/messages/compiled';
import type { FieldFile } from '../../../schemas/files/screen';
import { rules, type RuleDefinition } from '../../../schemas/language/rules';
import { locate, locateKey } from '../../base/json/places';
import {
  booleanType,
  describe,
  integerType,
  isOpen,
  isTextual,
  textType,
  widen,
  type Type,
} from '../types/types';
import { fail, failUnknown, type Context, type Typed } from './context';
import { isNeverCut, takesAmount, unreadAmount } from './fields';
import { needTimeZone } from './pieces';
import { getWording } from './texts';
import { compileValue } from './values';

type Rule = NonNullable<FieldFile['validations']>[number];
const today: Expression = ['get', 'page', 'today'];
const argumentKeys = ['value', 'min', 'max', 'values', 'field', 'check'] as const;

/** `compare` gives the value's distance above a limit, as a whole number. */
function withinLimits(
  rule: Rule,
  compileLimit: (key: string) => Expression,
  compare: (limit: Expression) => Expression,
): Expression {
  const side = (key: 'min' | 'max', operator: '>=' | '<='): Expression =>
    rule[key] === undefined ? true : [operator, compare(compileLimit(key)), 0];
  return ['&&', side('min', '>='), side('max', '<=')];
}

function rangeCheck(rule: Rule, { code, type }: Typed, context: Context): Expression {
  const compileLimit = (wanted: Type) => (key: string) => compileValue(rule, key, wanted, context).code;
  const form = type.kind === 'text' ? type.form : undefined;
  if (type.kind === 'integer')
    return withinLimits(rule, compileLimit(integerType), (limit) => ['-', code, limit]);
  if (form === 'date') {
    needTimeZone(locate(rule, 'rule'), context);
    return withinLimits(rule, compileLimit(type), (limit) => ['call', 'daysBetween', limit, code]);
  }
  if (type.kind !== 'money' && form !== 'decimal')
    return fail(
      context,
      locate(rule, 'rule'),
      'wrong-type',
      'A range needs a field of type integer, money, decimal or date.',
    ).code;
  // A limit may be a whole number, a decimal or an amount.
  const compileNumber = (key: string): Expression =>
    compileValue(rule, key, { kind: 'text', form: 'decimal', takesMoney: true }, context).code;
  return withinLimits(rule, compileNumber, (limit) => ['call', '$compare', code, limit]);
}

function ruleCheck(rule: Rule, field: Typed, context: Context): Expression {
  const { code, type } = field;
  const argument = (key: string, wanted: Type): Expression => compileValue(rule, key, wanted, context).code;
  const whole = (key: string): Expression => argument(key, integerType);
  const { test }: RuleDefinition = rules[rule.rule];
  const needsText = (test && rule.rule !== 'phone') || rule.rule === 'pattern' || rule.rule === 'age';
  if (needsText && !isTextual(type) && !isOpen(type))
    fail(
      context,
      locate(rule, 'rule'),
      'wrong-type',
      `This rule is for text, and the field is ${describe(type)}.`,
    );

  switch (rule.rule) {
    case 'required':
      return type.kind === 'boolean' ? code : ['!', ['call', 'isEmpty', code]];
    case 'minLength':
      return ['>=', ['call', 'length', code], whole('value')];
    case 'length':
      return withinLimits(rule, whole, (limit) => [
        '-',
        ['call', 'length', type.kind === 'list' ? code : ['call', 'trim', code]],
        limit,
      ]);
    case 'range':
      return rangeCheck(rule, field, context);
    case 'age':
      needTimeZone(locate(rule, 'rule'), context);
      return withinLimits(rule, whole, (limit) => ['-', ['call', 'yearsBetween', code, today], limit]);
    case 'oneOf':
      return ['call', 'isOneOf', code, argument('values', { kind: 'list', item: widen(type) })];
    case 'equals': {
      const fields = context.namespaces.fields;
      const name = rule.field ?? '';
      if (fields?.names.includes(name)) return ['==', code, fields.resolve(name).code];
      return failUnknown(context, locate(rule, 'field'), 'field', name, fields?.names ?? []).code;
    }
    case 'pattern':
      return ['call', '$fitsMask', code, argument('value', textType)];
    case 'check':
      return argument('check', booleanType);
    default:
      return ['call', test ?? '', code];
  }
}

export const readField = (name: string, context: Context): Typed =>
  context.namespaces.fields?.resolve(name) ?? { code: null, type: textType };

function compileRule(rule: Rule, name: string, context: Context): Expression {
  const field = readField(name, context);
  const { takes, refusesEmpty }: RuleDefinition = rules[rule.rule];
  if (takes && takes.every((key) => rule[key] === undefined))
    return fail(
      context,
      locate(rule),
      'missing-property',
      `${rule.rule} needs ${takes.map((key) => `"${key}"`).join(' or ')}.`,
    ).code;
  // `value` has always been allowed, and ignored, on any rule.
  const stray = argumentKeys.find(
    (key) => key !== 'value' && rule[key] !== undefined && !takes?.includes(key),
  );
  if (stray) fail(context, locateKey(rule, stray), 'unknown-property', `${rule.rule} takes no "${stray}".`);

  let passes = ruleCheck(rule, field, context);
  if (!refusesEmpty) passes = ['||', ['call', 'isEmpty', field.code], passes];
  return rule.when === undefined
    ? passes
    : ['||', ['!', compileValue(rule, 'when', booleanType, context).code], passes];
}

/** A text of the `system` group, which a project may lack, with its placeholder filled. */
function systemText(word: string, placeholder: string, value: string, context: Context): string | undefined {
  const wording = getWording(`system.${word}`, context);
  return typeof wording === 'string' ? wording.replace(`{${placeholder}}`, () => value) : undefined;
}

function compileFieldRules(
  field: string,
  fields: Record<string, FieldFile>,
  context: Context,
): CompiledValidation[] {
  const written = fields[field] ?? { type: 'text' };
  const compile = (rule: Rule, holder: object = rule, key = 'message'): CompiledValidation => ({
    field,
    passes: compileRule(rule, field, context),
    message: compileValue(holder, key, textType, context).code,
  });
  const all = (written.validations ?? []).map((rule) => compile(rule));
  if (written.required !== undefined)
    all.unshift(compile({ rule: 'required', message: '' }, written, 'required'));

  const ownMessage = all.at(-1)?.message;
  if (isNeverCut(field, fields)) {
    const max = written.maxLength ?? 0;
    const message = systemText('tooLong', 'max', String(max), context) ?? ownMessage ?? `≤ ${max}`;
    all.push({ field, passes: ['<=', ['call', 'length', readField(field, context).code], max], message });
  }
  if (takesAmount(written)) {
    const example = showTypedAmount('150000', context.locale.currency);
    const message = systemText('amountUnclear', 'example', example, context) ?? ownMessage ?? `${example}?`;
    all.unshift({ field, passes: ['!', unreadAmount(field)], message });
  }
  return all;
}

export function compileValidations(context: Context): CompiledValidation[] {
  const { fields = {}, validations = [] } = context.screen;
  context.used.add('text:system.tooLong').add('text:system.amountUnclear');
  return [
    ...Object.keys(fields).flatMap((field) => compileFieldRules(field, fields, context)),
    ...validations.map((rule) => ({
      passes: compileValue(rule, 'check', booleanType, context).code,
      message: compileValue(rule, 'message', textType, context).code,
    })),
  ];
}
