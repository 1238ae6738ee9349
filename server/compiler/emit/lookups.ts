// Names that the compiler replaces: texts, assets, icons and documents.
import type * as acorn from 'acorn';
import type { Expression } from '../../../schemas/messages/compiled';
import { splitPlaceholders } from '../../../client/authoring/plurals';
import { mapValues, own, type Json } from '../../../schemas/values';
import type { Place } from '../../base/json/places';
import { nearestName, suggest } from '../../base/json/problems';
import { iconShapes } from '../icons';
import { anyType, textType, typeOfSchema, type Type } from '../types/types';
import { fail, failUnknown, fold, invalid, type Context, type SyntaxContext, type Typed } from './context';
import { findDocumentLanguage } from './documents';
import { findEndpoint } from './endpoints';
import { findWording, listPlaceholders } from './texts';
import { joinTexts } from './typed';

export function compileAsset(name: string, place: Place, context: Context): Typed {
  const asset = context.project.assets.get(name);
  if (!asset) return failUnknown(context, place, 'asset', name, context.project.assets.keys());
  context.used.add(`asset:${name}`);
  return { code: ['call', '$asset', asset.address], type: textType };
}

export function compileIcon(name: string, place: Place, context: Context): Typed {
  const shapes = iconShapes.get(name);
  if (!shapes) return failUnknown(context, place, 'icon', name, iconShapes.keys());
  return { code: ['const', shapes as Json], type: { kind: 'icon' } };
}

/** The members of an object literal, or undefined after a report. */
export function readMembers(
  syntax: acorn.ObjectExpression,
  context: SyntaxContext,
): Map<string, acorn.Property> | undefined {
  const members = new Map<string, acorn.Property>();
  for (const property of syntax.properties) {
    if (
      property.type !== 'Property' ||
      property.computed ||
      property.key.type !== 'Identifier' ||
      property.key.name === '__proto__'
    ) {
      fail(context, context.placeAt(property.start), 'bad-expression', 'Write each member as name: value.');
      return undefined;
    }
    members.set(property.key.name, property);
  }
  return members;
}

/** Compiles a call's `{ name: value }` argument against the names that it must have. */
function compileNamedValues(
  call: acorn.CallExpression,
  wanted: Type,
  noun: string,
  context: SyntaxContext,
): Record<string, Expression> {
  const [, argument] = call.arguments;
  const { fields = {}, required = [] } = wanted.kind === 'object' ? wanted : {};
  const members =
    argument?.type === 'ObjectExpression'
      ? readMembers(argument, context)
      : new Map<string, acorn.Property>();
  const values: Record<string, Expression> = {};
  for (const [name, member] of members ?? []) {
    const type = own(fields, name);
    if (!type)
      fail(
        context,
        context.placeAt(member.start),
        'unknown-property',
        `There is no ${noun} "${name}" here.${suggest(name, Object.keys(fields))}`,
      );
    values[type ? name : (nearestName(name, Object.keys(fields)) ?? name)] = context.compileArgument(
      member.value,
      type ?? anyType,
    ).code;
  }
  for (const name of members ? required : []) {
    if (own(values, name) === undefined)
      fail(context, context.placeAt(call.start), 'missing-property', `The ${noun} "${name}" needs a value.`);
  }
  return values;
}

function compileText(key: string, place: Place, call: acorn.CallExpression, context: SyntaxContext): Typed {
  const wording = findWording(key, place, context);
  if (wording === undefined) return invalid;
  const hasForms = [...context.project.texts.values()].some((bundle) => bundle?.has(`${key}.other`));
  const required = [...new Set([...listPlaceholders(key, context.project), ...(hasForms ? ['count'] : [])])];
  const fields = Object.fromEntries(required.map((name) => [name, textType]));
  const values = compileNamedValues(call, { kind: 'object', fields, required }, 'placeholder', context);
  const filled = (text: string): Typed =>
    joinTexts(
      splitPlaceholders(text).map((part, index) => (index % 2 ? (own(values, part) ?? '') : part)),
      context,
    );
  if (typeof wording === 'string') return filled(wording);
  if (Object.keys(wording.forms).length === 1) return filled(wording.forms.other ?? '');
  const [count = null, forms] = [values.count, mapValues(wording.forms, (text) => filled(text).code)];
  const code: Expression = ['call', '$plural', wording.language, count, ['object', forms]];
  return { code: fold(context, code, [count, ...Object.values(forms)]), type: textType };
}

function compileEndpointAddress(
  client: string,
  name: string,
  place: Place,
  call: acorn.CallExpression,
  context: SyntaxContext,
): Typed {
  const { endpoints } = context.vocabulary;
  const known = Object.keys(endpoints).filter((candidate) => endpoints[candidate]?.client === client);
  const endpoint = known.includes(name) && findEndpoint(name, place, context, true);
  if (!endpoint) return failUnknown(context, place, `${client} endpoint`, name, known);
  const payload = compileNamedValues(call, typeOfSchema(endpoint.request), 'payload field', context);
  const [, , edition] = call.arguments;
  if (edition) payload.edition = context.compileArgument(edition, textType).code;
  return {
    code: ['call', '$own', `/api/${name}`, ['object', payload]],
    type: client === 'image' ? { kind: 'picture' } : textType,
  };
}

/** The lookups that give an endpoint's address, with the `client` of such endpoints. */
const lookupClients: Record<string, string> = { imageFrom: 'image', fileFrom: 'file' };

export function compileLookup(kind: string, call: acorn.CallExpression, context: SyntaxContext): Typed {
  const [first, second, ...more] = call.arguments;
  const client = own(lookupClients, kind);
  const takesValues = kind === 't' || !!client;
  const hasStrayArgument =
    more.length > (client ? 1 : 0) || (second && !(takesValues && second.type === 'ObjectExpression'));
  if (first?.type !== 'Literal' || typeof first.value !== 'string' || hasStrayArgument) {
    const form = `${kind}('name'${takesValues ? ', { … }' : ''})`;
    return fail(
      context,
      context.placeAt(call.start),
      'bad-call',
      `Call it as ${form}, with the name itself in quotes.`,
    );
  }
  const place = context.placeAt(first.start);
  if (kind === 't') return compileText(first.value, place, call, context);
  if (kind === 'documentLanguage')
    return { code: findDocumentLanguage(first.value, place, context) ?? null, type: textType };
  if (client) return compileEndpointAddress(client, first.value, place, call, context);
  return (kind === 'asset' ? compileAsset : compileIcon)(first.value, place, context);
}
