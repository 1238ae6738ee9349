// The state that a fixture can keep without code: a call changes, or looks in, what another endpoint answers.
import { listFields } from '../../schemas/endpoints/definition';
import { stateVerbs, type StateRule } from '../../schemas/files/fixtures';
import {
  asList,
  asObject,
  asText,
  own,
  type Json,
  type JsonObject,
  type ValueSchema,
} from '../../schemas/values';
import { fillIn, LenderRefusal, type World } from './behaviours/behaviour';
import { overlay } from './fixtures/overlay';
import { makeSample } from '../lender/sampleValues';

const maxItems = 200;

export function findVerb(rule: StateRule): (typeof stateVerbs)[number] | undefined {
  const verbs = stateVerbs.filter((verb) => rule[verb] !== undefined);
  return verbs.length === 1 ? verbs[0] : undefined;
}

/** `mandate-list.items` is the field `items` in the answer of `mandate-list`. */
export function parseTarget(rule: StateRule): { endpoint: string; path: string } {
  const [endpoint = '', ...steps] = (rule[findVerb(rule) ?? 'add'] ?? '').split('.');
  return { endpoint, path: steps.join('.') };
}

/** Which field of an item must equal which of the payload. */
export const listMatches = ({ by = 'id' }: StateRule): [ofItem: string, ofPayload: string][] =>
  typeof by === 'string' ? [[by, by]] : Object.entries(by);

/** The members of `values` that the schema has too. */
export function fitting(schema: ValueSchema, values: JsonObject): JsonObject {
  const fits = (field: ValueSchema | undefined, value: Json): boolean => {
    const type = Array.isArray(value) ? 'array' : typeof value === 'number' ? 'integer' : typeof value;
    return (
      !!field &&
      value !== null &&
      value !== '' &&
      (field.type === type || (field.format === 'id' && type === 'integer'))
    );
  };
  return Object.fromEntries(
    Object.entries(values).filter(([name, value]) => fits(own(schema.properties, name), value)),
  );
}

/** What a borrower's calls have made of each endpoint's answer. */
export const changedAnswers = (): { byEndpoint: Map<string, Json>; lastId: number } => ({
  byEndpoint: new Map(),
  lastId: 90_000,
});

export interface Target {
  response: ValueSchema;
  /** Its answer before any change. */
  usual(): Json;
}

/** Applies a rule, and gives the item that it was about. `names` gains `{newId}`. */
export function applyRule(
  rule: StateRule,
  target: Target,
  payload: JsonObject,
  names: Record<string, string>,
  world: World,
): JsonObject {
  const [verb, { endpoint, path }] = [findVerb(rule), parseTarget(rule)];
  const state = world.state(changedAnswers);
  const answer = state.byEndpoint.get(endpoint) ?? target.usual();
  const steps = path ? path.split('.') : [];
  const current = steps.reduce<Json | undefined>((value, step) => asObject(value)[step], answer);
  const save = (value: Json): void => {
    state.byEndpoint.set(
      endpoint,
      overlay(
        answer,
        steps.reduceRight((inner, step) => ({ [step]: inner }), value),
      ),
    );
  };

  const schema = listFields(target.response).get(path) ?? {};
  const itemSchema = schema.items ?? schema;
  if (verb === 'add') names.newId = String(++state.lastId);
  const changed = (item: Json | undefined): JsonObject =>
    asObject(
      overlay(
        overlay(asObject(item), fitting(itemSchema, payload)),
        fillIn(rule.with ?? {}, world.now, names),
      ),
    );

  if (verb === 'set') {
    save(changed(current));
    return changed(current);
  }
  const items = asList(current);
  if (verb === 'add') {
    const ids = Object.fromEntries(listMatches(rule).map(([field]) => [field, state.lastId]));
    const sample = fillIn(makeSample(itemSchema, `${endpoint}[]`, items.length), world.now);
    const item = changed(overlay(sample, fitting(itemSchema, ids)));
    save([...items, item].slice(-maxItems));
    return item;
  }
  const index = items.findIndex((item) =>
    listMatches(rule).every(([mine, theirs]) => asText(asObject(item)[mine]) === asText(payload[theirs])),
  );
  if (index < 0) throw new LenderRefusal('4004', `"${endpoint}" has no such item.`);
  const item = verb === 'update' ? changed(items[index]) : asObject(items[index]);
  if (verb === 'update') save(items.with(index, item));
  if (verb === 'remove') save(items.toSpliced(index, 1));
  return item;
}
