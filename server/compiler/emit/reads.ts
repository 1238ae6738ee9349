import { rules, type RuleDefinition } from '../../../schemas/language/rules';
import type { CompiledRead, Expression } from '../../../schemas/messages/compiled';
import type { ReadFile } from '../../../schemas/files/screen';
import { asObject, mapValues, own } from '../../../schemas/values';
import { locate, locateKey } from '../../base/json/places';
import { booleanType, typeOfSchema } from '../types/types';
import { compileWith } from './carry';
import { fail, getMembers, type Context } from './context';
import type { Declarations } from './declarations';
import { findEndpoint } from './endpoints';
import { readField } from './rules';
import { compileFixedText, compileValue } from './values';

function compileRead(read: ReadFile, context: Context): CompiledRead {
  const place = locate(read, 'endpoint');
  const endpoint = findEndpoint(read.endpoint, place, context);
  if (endpoint?.kind === 'write') {
    fail(
      context,
      place,
      'write-as-data',
      `"${read.endpoint}" changes something at the lender, and data may be fetched many times. Call it from an action.`,
    );
  }
  return {
    endpoint: read.endpoint,
    payload: compileWith(read, typeOfSchema(endpoint?.request ?? {}), 'payload field', context),
    ...(read.when !== undefined && { when: compileValue(read, 'when', booleanType, context).code }),
    ...(read.repeat && {
      repeat: {
        ms: read.repeat.seconds * 1000,
        until: compileValue(read.repeat, 'until', booleanType, context).code,
      },
    }),
    ...(read.optional && { optional: true }),
    ...(read.fallbackMessage && { fallbackMessage: compileFixedText(read, 'fallbackMessage', context) }),
  };
}

/** Every `<root>.<name>` that an expression reads directly. */
export function namesRead(code: unknown): string[] {
  const names: string[] = [];
  function visit(part: unknown): void {
    if (!part || typeof part !== 'object') return;
    if (!Array.isArray(part)) Object.values(part).forEach(visit);
    else if (part[0] === 'get') names.push(`${part[1]}.${part[2]}`);
    else if (part[0] !== 'const') part.forEach(visit);
  }
  visit(code);
  return names;
}

/** A read waits until a payload field that it needs is there, and never sends half an identifier, such as `HDFC00`. */
function conditionsToSend(code: Expression, isRequired: boolean, context: Context): Expression[] {
  const fields = Object.entries(context.screen.fields ?? {}).filter(([name]) =>
    namesRead(code).includes(`state.${name}`),
  );
  const conditions = fields.flatMap(([name, { required, validations = [] }]): Expression[] => {
    const value = readField(name, context).code;
    const isEmpty: Expression = ['call', 'isEmpty', value];
    const tests = validations.flatMap(
      ({ rule, when }) => (when === undefined && (rules[rule] as RuleDefinition).test) || [],
    );
    const passes = tests.map((test): Expression => ['||', isEmpty, ['call', test, value]]);
    return isRequired && (required !== undefined || tests.length > 0)
      ? [['!', ['call', 'isEmpty', code]], ...passes]
      : passes;
  });
  return isRequired ? [['!=', code, null], ...conditions] : conditions;
}

/** Compiles `data`, and works out which reads wait for others or for the phone's storage, and which follow a field. */
export function compileReads({ context, state, computed }: Declarations): Record<string, CompiledRead> {
  const written = context.screen.data ?? {};
  const reads = mapValues(written, (read) => compileRead(read, context));
  const definitions = new Map<string, Expression | Expression[]>([
    ...Object.entries(state).map(([name, code]) => [`state.${name}`, code] as const),
    ...Object.entries(computed).map(([name, code]) => [`computed.${name}`, code] as const),
    ...Object.entries(reads).map(([name, read]): [string, Expression[]] => [
      `data.${name}`,
      [['list', read.payload, read.when ?? null]],
    ]),
  ]);

  function namesBehind(code: unknown): string[] {
    // A Set's loop also visits what is added during it.
    const needed = new Set(namesRead(code));
    for (const dependency of needed)
      for (const next of namesRead(definitions.get(dependency))) needed.add(next);
    return [...needed];
  }
  const statesBehind = (code: unknown): string[] =>
    namesBehind(code).flatMap((name) => (name.startsWith('state.') ? name.slice('state.'.length) : []));

  return mapValues(reads, (read, name) => {
    const needed = namesBehind(definitions.get(`data.${name}`));
    if (needed.includes(`data.${name}`))
      fail(context, locateKey(written, name), 'cycle', `"${name}" needs its own answer.`);
    const after = Object.keys(reads).filter((other) => needed.includes(`data.${other}`));
    const needsStorage = needed.some((dependency) => dependency.startsWith('stored.'));
    // A state that is only carried along is not followed: the screen's author did not ask for it here.
    const members = Object.entries(getMembers(read.payload)).filter(
      ([key, code]) =>
        own(asObject(written[name]?.with), key) !== undefined ||
        statesBehind(code).some((source) => own(context.screen.fields, source)),
    );
    const follows = statesBehind(['list', read.when, ...members.map(([, code]) => code)]);
    const required = own(context.vocabulary.endpoints, read.endpoint)?.request.required ?? [];
    const conditions = members
      .filter(([, code]) => statesBehind(code).length > 0)
      .flatMap(([key, code]) => conditionsToSend(code, required.includes(key), context));
    if (read.when !== undefined) conditions.push(read.when);
    return {
      ...read,
      ...(conditions.length > 0 && { when: conditions.reduce((all, one) => ['&&', all, one]) }),
      ...(after.length > 0 && { after }),
      ...(needsStorage && { needsStorage }),
      ...(follows.length > 0 && { follows }),
    };
  });
}
