// Checks the types of a parsed expression and turns it into the compiled form.
import type * as acorn from 'acorn';
import { isDate } from '../../../client/format/dates';
import { isDecimal } from '../../../client/format/money';
import type { BinaryOperator, Expression } from '../../../schemas/messages/compiled';
import { own } from '../../../schemas/values';
import { placeInString, type Place } from '../../base/json/places';
import { suggest } from '../../base/json/problems';
import {
  anyType,
  booleanType,
  describe,
  integerType,
  isOpen,
  isTextual,
  textType,
  typeOfValue,
  unite,
  type Type,
} from '../types/types';
import { compileCall } from './calls';
import {
  fail,
  fold,
  invalid,
  isConstant,
  spend,
  type Context,
  type SyntaxContext,
  type Typed,
} from './context';
import { compileDocument } from './documents';
import { compileAsset, compileIcon, readMembers } from './lookups';
import { moneyOperation } from './operators';
import type { Hole } from './templates';
import { coerce, joinTexts, typedList, typedObject } from './typed';

const outsideSubset =
  'Expressions can use names, literals, comparisons, + - * %, && || ! ?? ?: and the named functions, but not this.';

function measure(code: unknown): number {
  if (!code || typeof code !== 'object') return 1;
  return Object.values(code).reduce<number>((total, part) => total + measure(part), 1);
}

function compileName({ name, start }: acorn.Identifier, context: SyntaxContext): Typed {
  const place = context.placeAt(start);
  const local = own(context.locals, name);
  // A fragment's parameter is copied to each use, so nested ones can multiply.
  if (local) return spend(context, place, measure(local.code)) ? local : invalid;
  if (name === 'market') return context.marketValue;
  if (own(context.namespaces, name))
    return fail(context, place, 'unknown-name', `Name one of its members, as in ${name}.something.`);
  const known = [...Object.keys(context.locals), ...Object.keys(context.namespaces), 'market'];
  return fail(context, place, 'unknown-name', `Nothing is called "${name}" here.${suggest(name, known)}`);
}

/** `a.name` or, for a lender's name that is not a plain one, `a['first-name']`. */
function memberName({ computed, property }: acorn.MemberExpression): string | undefined {
  if (!computed) return property.type === 'Identifier' ? property.name : undefined;
  return property.type === 'Literal' && typeof property.value === 'string' ? property.value : undefined;
}

function compileMember(syntax: acorn.MemberExpression, context: SyntaxContext): Typed {
  const { object, property } = syntax;
  const place = context.placeAt(property.start);
  const name = memberName(syntax);
  const unknown = (holder: string, known: string[]): Typed =>
    fail(context, place, 'unknown-name', `${holder} has no "${name}".${suggest(name ?? '', known)}`);

  if (object.type === 'Identifier' && name !== undefined && !own(context.locals, object.name)) {
    const namespace = own(context.namespaces, object.name);
    if (namespace)
      return namespace.names.includes(name) ? namespace.resolve(name) : unknown(object.name, namespace.names);
  }
  const holder = compileSyntax(object, anyType, context);
  const key = name ?? compileSyntax(property, integerType, context).code;
  const code = fold(context, ['.', holder.code, key], [holder.code, key]);
  if (isOpen(holder.type)) return { code, type: anyType };
  if (name === undefined) {
    if (holder.type.kind === 'list') return { code, type: holder.type.item };
    return fail(context, place, 'wrong-type', `Only a list takes [ ], and this is ${describe(holder.type)}.`);
  }
  if (holder.type.kind !== 'object') {
    const hint = name === 'length' ? ' Use length(…).' : '';
    return fail(
      context,
      place,
      'unknown-name',
      `This is ${describe(holder.type)}, so it has no "${name}".${hint}`,
    );
  }
  const type = own(holder.type.fields, name);
  return type ? { code, type } : unknown('This', Object.keys(holder.type.fields));
}

function uniteOrFail(left: Typed, right: Typed, place: Place, context: Context): Type {
  const sides = `One side is ${describe(left.type)} and the other is ${describe(right.type)}`;
  return (
    unite(left.type, right.type) ?? fail(context, place, 'wrong-type', `${sides}; they must be alike.`).type
  );
}

function compileOperator(
  syntax: acorn.BinaryExpression | acorn.LogicalExpression,
  wanted: Type,
  context: SyntaxContext,
): Typed {
  const operator = syntax.operator.replace(/^(.=)=$/, '$1') as BinaryOperator;
  const place = context.placeAt(syntax.start);
  const sides = (type: Type): [Typed, Typed] => [
    compileSyntax(syntax.left, type, context),
    compileSyntax(syntax.right, type, context),
  ];
  const result = ([left, right]: [Typed, Typed], type: Type): Typed => ({
    code: fold(context, [operator, left.code, right.code], [left.code, right.code]),
    type,
  });

  if (operator === '&&' || operator === '||') return result(sides(booleanType), booleanType);
  if (operator === '??') {
    const both = sides(wanted);
    return result(both, uniteOrFail(...both, place, context));
  }
  const isOrdering = ['<', '<=', '>', '>='].includes(operator);
  if (!isOrdering && !['==', '!=', '+', '-', '*', '%'].includes(operator))
    return fail(context, place, 'bad-expression', outsideSubset);

  const both = sides(anyType);
  const isEquality = operator === '==' || operator === '!=';
  if (!isEquality && both.some((side) => side.type.kind === 'money'))
    return moneyOperation(operator, both, place, context);
  if (!isEquality && operator !== '+') {
    const whole = (side: Typed, { start }: acorn.Node): Typed =>
      coerce(side, integerType, context.placeAt(start), context);
    return result(
      [whole(both[0], syntax.left), whole(both[1], syntax.right)],
      isOrdering ? booleanType : integerType,
    );
  }
  if (operator === '+') {
    const type = both.some((side) => isTextual(side.type)) ? textType : integerType;
    if (both.some((side) => side.type.kind === 'any')) return invalid;
    const [left, right] = [coerce(both[0], type, place, context), coerce(both[1], type, place, context)];
    return type === textType ? joinTexts([left.code, right.code], context) : result([left, right], type);
  }
  const { kind } = uniteOrFail(...both, place, context);
  if ((kind === 'list' || kind === 'object') && !both.some((side) => isOpen(side.type))) {
    return fail(
      context,
      place,
      'wrong-type',
      'Lists and objects can be compared only with null. Try isEmpty(…).',
    );
  }
  return result(both, booleanType);
}

/** A plain string, which names an asset, an icon or a document where one of those is wanted. */
export function resolveLiteral(text: string, wanted: Type, place: Place, context: Context): Typed {
  if (wanted.kind === 'icon') return compileIcon(text, place, context);
  if (wanted.kind === 'document') return compileDocument(text, place, context, compileHole);
  if (wanted.kind === 'text' && wanted.isImage && text && !text.startsWith('https://'))
    return compileAsset(text, place, context);
  if (wanted.kind === 'text' && wanted.form === 'date' && text && !isDate(text))
    return fail(context, place, 'bad-value', `"${text}" is not a date such as "2027-01-31".`);
  if (wanted.kind === 'text' && wanted.form === 'decimal' && text && !isDecimal(text))
    return fail(context, place, 'bad-value', `"${text}" is not a number such as "1.25".`);
  return { code: text, type: typeOfValue(text) };
}

function compileUnchecked(syntax: acorn.AnyNode, wanted: Type, context: SyntaxContext): Typed {
  const place = context.placeAt(syntax.start);
  switch (syntax.type) {
    case 'ParenthesizedExpression':
    case 'ChainExpression':
      return compileSyntax(syntax.expression, wanted, context);
    case 'Literal': {
      const { value } = syntax;
      if (typeof value === 'string') return resolveLiteral(value, wanted, place, context);
      const isPlain =
        typeof value === 'boolean' || (typeof value === 'number' && Number.isSafeInteger(value));
      if (isPlain || syntax.raw === 'null')
        return { code: isPlain ? value : null, type: typeOfValue(isPlain ? value : null) };
      return fail(
        context,
        place,
        'bad-expression',
        "Numbers are whole here, and there are no patterns. Write money as amount('12.50').",
      );
    }
    case 'Identifier':
      return compileName(syntax, context);
    case 'MemberExpression':
      return compileMember(syntax, context);
    case 'CallExpression':
      return compileCall(syntax, context);
    case 'BinaryExpression':
    case 'LogicalExpression':
      return compileOperator(syntax, wanted, context);
    case 'UnaryExpression': {
      if (syntax.operator !== '!' && syntax.operator !== '-') break;
      const type = syntax.operator === '!' ? booleanType : integerType;
      const { code } = compileSyntax(syntax.argument, type, context);
      return { code: fold(context, syntax.operator === '!' ? ['!', code] : ['-', 0, code], [code]), type };
    }
    case 'ConditionalExpression': {
      const test = compileSyntax(syntax.test, booleanType, context).code;
      const [yes, no] = [
        compileSyntax(syntax.consequent, wanted, context),
        compileSyntax(syntax.alternate, wanted, context),
      ];
      const code: Expression = isConstant(test) ? (test ? yes : no).code : ['?', test, yes.code, no.code];
      return { code, type: uniteOrFail(yes, no, place, context) };
    }
    case 'ArrayExpression': {
      const item = wanted.kind === 'list' ? wanted.item : anyType;
      return typedList(
        syntax.elements.map((element) => (element ? compileSyntax(element, item, context) : invalid)),
        place,
        context,
      );
    }
    case 'ObjectExpression': {
      const members = readMembers(syntax, context);
      if (!members) return invalid;
      const wantedType = (name: string): Type =>
        (wanted.kind === 'object' && own(wanted.fields, name)) || anyType;
      return typedObject(
        Object.fromEntries(
          [...members].map(([name, { value }]) => [name, compileSyntax(value, wantedType(name), context)]),
        ),
        context,
      );
    }
    default:
  }
  return fail(context, place, 'bad-expression', outsideSubset);
}

function compileSyntax(syntax: acorn.AnyNode, wanted: Type, context: SyntaxContext): Typed {
  return coerce(compileUnchecked(syntax, wanted, context), wanted, context.placeAt(syntax.start), context);
}

/** Compiles one `{{ }}` of the string at `place`. */
export function compileHole({ syntax, start }: Hole, wanted: Type, place: Place, outer: Context): Typed {
  const context: SyntaxContext = {
    ...outer,
    placeAt: (offset) => placeInString(place, start + offset),
    compileArgument: (argument, type) => compileSyntax(argument, type, context),
  };
  return compileSyntax(syntax, wanted, context);
}
