// Compiles chains of actions.
import { actions, type ActionName } from '../../../schemas/language/actions';
import type { ActionDefinition } from '../../../schemas/language/actions/definition';
import { bridgeMessages } from '../../../schemas/language/bridge';
import type { Expression, Step } from '../../../schemas/messages/compiled';
import type { Written } from '../../../schemas/files/shapes';
import { actionSchemas } from '../../../schemas/files/written';
import { id, isObject, own, type Json } from '../../../schemas/values';
import { locate } from '../../base/json/places';
import { anyType, booleanType, textType, typeOfSchema, type Type } from '../types/types';
import { compileWith } from './carry';
import { fail, failUnknown, fold, spend, withLocals, type Context } from './context';
import { compileShown } from './acceptance';
import { noteLock } from './locks';
import { findEndpoint } from './endpoints';
import { compileAddress } from './links';
import { bindParameters } from './parameters';
import { validateKind } from './validateKind';
import { compilePayload, compileValue } from './values';

/** What an action adds to the arguments that its definition lists. */
interface Parts {
  args?: Record<string, Expression>;
  branches?: Record<string, Step[]>;
  /** The context of the rest of the chain, if the action gives it a new local. */
  next?: Context;
}

const nameIn = (written: Written, key: string): string =>
  typeof written[key] === 'string' ? written[key] : '';

/** The name under `key`, which must be that of a state of this kind. */
function stateNamed(written: Written, key: string, kind: 'integer' | 'boolean', context: Context): string {
  const [name, space] = [nameIn(written, key), context.namespaces.state];
  const fitting = space?.names.filter((one) => space.resolve(one).type.kind === kind) ?? [];
  const noun = kind === 'integer' ? 'whole-number state' : 'true-or-false state';
  if (!fitting.includes(name)) failUnknown(context, locate(written, key), noun, name, fitting);
  return name;
}

function compileAssignments(roots: string[], noun: string) {
  return (written: Written, context: Context): Parts => {
    const namespaces = roots.flatMap((root) => context.namespaces[root] ?? []);
    const fields = Object.fromEntries(
      namespaces.flatMap((space) => space.names.map((name) => [name, space.resolve(name).type])),
    );
    return { args: { values: compilePayload(written, 'values', { kind: 'object', fields }, noun, context) } };
  };
}

function compileLenderCall(written: Written, context: Context): Parts {
  const name = nameIn(written, 'endpoint');
  const endpoint = findEndpoint(name, locate(written, 'endpoint'), context);
  if (endpoint?.client === 'image')
    fail(
      context,
      locate(written, 'endpoint'),
      'bad-value',
      `"${name}" answers a picture. Show it with imageFrom(…).`,
    );

  const reply: Type = {
    kind: 'object',
    fields: {
      code: textType,
      message: textType,
      payment: typeOfSchema(id),
      data: endpoint ? typeOfSchema(endpoint.response) : anyType,
    },
  };
  const next = withLocals(context, [written.background ? undefined : 'reply', reply]);
  const branches: Record<string, Step[]> = written.onFailure
    ? { failure: compileChain(written.onFailure, next) }
    : {};
  for (const [code, chain] of Object.entries(isObject(written.onCode) ? written.onCode : {}))
    branches[`code:${code}`] = compileChain(chain, next);
  const payload = endpoint
    ? compileWith(written, typeOfSchema(endpoint.request), 'payload field', context)
    : null;
  const lock = endpoint && noteLock(name, endpoint, payload, context);
  const showsReceipts = Object.values(context.screen.data ?? {}).some(
    (read) => read.endpoint === 'layar-payments',
  );
  const args = {
    endpoint: name,
    kind: endpoint?.kind === 'write' && showsReceipts ? 'payment' : (endpoint?.kind ?? null),
    payload,
    ...(lock && { lock }),
    ...(endpoint && compileShown(name, endpoint, context)),
    ...((endpoint?.movesMoneyFor ?? endpoint?.paysElsewhere) && { movesMoney: true }),
    ...((endpoint?.repeatable ?? endpoint?.paysElsewhere) && { repeatable: true }),
    ...(written.busy !== undefined && { busy: stateNamed(written, 'busy', 'boolean', context) }),
    ...(written.into !== undefined && { into: nameIn(written, 'into') }),
  };
  return { args, branches, next };
}

function compileRun(written: Written, context: Context): Parts {
  const name = nameIn(written, 'action');
  const place = locate(written, 'action');
  const action = own(context.screen.actions, name);
  if (!action) failUnknown(context, place, 'named action', name, Object.keys(context.screen.actions ?? {}));
  else if (context.expanding.includes(`action:${name}`))
    fail(context, place, 'cycle', `"${name}" runs itself.`);
  else {
    const given = Object.entries(bindParameters(action.params ?? {}, written, context));
    const outer = { ...context, locals: {}, expanding: [...context.expanding, `action:${name}`] };
    const inner = withLocals(
      outer,
      ...given.map(([parameter, { type }]): [string, Type] => [parameter, type]),
    );
    return {
      args: { values: ['list', ...given.map(([, { code }]) => code)] },
      branches: { body: compileChain(action.steps, inner) },
    };
  }
  return {};
}

function compileBridge(written: Written, context: Context): Parts {
  const message = nameIn(written, 'message');
  const definition = own<(typeof bridgeMessages)[keyof typeof bridgeMessages]>(bridgeMessages, message);
  if (!definition)
    failUnknown(context, locate(written, 'message'), 'bridge message', message, Object.keys(bridgeMessages));
  const page: Type = { kind: 'text', options: Object.keys(context.project.app.bridge?.destinations ?? {}) };
  const payload: Type =
    message === 'goToPage'
      ? { kind: 'object', fields: { page }, required: ['page'] }
      : typeOfSchema(definition?.payload ?? {});
  return { args: { message, payload: compileWith(written, payload, 'payload field', context) } };
}

const withAddress = (written: Written, context: Context): Parts => ({
  args: { href: compileAddress(written, context) },
});

const partsByAction: Partial<Record<ActionName, (written: Written, context: Context) => Parts>> = {
  set: compileAssignments(['state', 'fields'], 'state or field'),
  store: compileAssignments(['stored'], 'stored value'),
  call: compileLenderCall,
  run: compileRun,
  bridge: compileBridge,
  navigate: withAddress,
  open: withAddress,
  back: (written, context) =>
    written.to === undefined
      ? {}
      : { args: { to: nameIn(written, 'to'), href: compileAddress(written, context) } },
  if: (written, context) => ({
    branches: { yes: compileChain(written.then, context), no: compileChain(written.else, context) },
  }),
  validate(written, context) {
    const item: Type = { kind: 'text', options: context.namespaces.fields?.names ?? [] };
    const fields = written.fields
      ? compileValue(written, 'fields', { kind: 'list', item }, context).code
      : null;
    return { args: fields ? { fields } : {} };
  },
  reject(written, context) {
    const [field, names] = [nameIn(written, 'field'), context.namespaces.fields?.names ?? []];
    if (!names.includes(field)) failUnknown(context, locate(written, 'field'), 'field', field, names);
    return { args: { field } };
  },
  countdown: (written, context) => ({ args: { state: stateNamed(written, 'state', 'integer', context) } }),
  locate: (written, context) => ({
    branches: { failure: compileChain(written.onFailure, withLocals(context, [undefined, anyType])) },
    next: withLocals(context, [
      'place',
      { kind: 'object', fields: { latitude: textType, longitude: textType } },
    ]),
  }),
};

export function compileChain(chain: Json | undefined, outer: Context): Step[] {
  const steps: Step[] = [];
  let context: Context = { ...outer, inAction: true };
  for (const written of Array.isArray(chain) ? chain.filter(isObject) : []) {
    if (!spend(context, locate(written), 1)) break;
    const kind = validateKind(written, 'do', actionSchemas, context) as ActionName | undefined;
    if (!kind) {
      // What it would have provided is unknown, and no reason for more messages.
      context = withLocals(context, ['reply', anyType], ['place', anyType]);
      continue;
    }
    const { args: special, branches = {}, next } = partsByAction[kind]?.(written, context) ?? {};
    const args = { ...special };
    const definition: ActionDefinition = actions[kind];
    for (const [name, schema] of Object.entries(definition.args ?? {})) {
      if (name !== 'url' && written[name] !== undefined)
        args[name] ??= compileValue(written, name, typeOfSchema(schema), context).code;
    }
    const step: Step = {
      do: kind,
      args: fold(context, ['object', args], Object.values(args)),
      ...(written.when !== undefined && { when: compileValue(written, 'when', booleanType, context).code }),
      ...(Object.keys(branches).length > 0 && { branches }),
      ...(next && { provides: true }),
    };
    context.origins.set(step, written);
    steps.push(step);
    context = next ?? context;
  }
  return steps;
}
