// An endpoint's answer before a scenario's replies are laid over it.
import { memoize } from '../../schemas/values/memoize';
import {
  asList,
  asObject,
  asText,
  isObject,
  mapValues,
  own,
  type Json,
  type JsonObject,
  type ValueSchema,
} from '../../schemas/values';
import type { EndpointBinding } from '../lender/profile/binding';
import { behaviours } from './behaviours';
import { fillIn, Picture, type MockCall, type World } from './behaviours/behaviour';
import type { Lender } from './lender';
import { makeSample } from '../lender/sampleValues';
import { applyRule, changedAnswers, fitting, parseTarget } from './stateRules';

/** A behaviour knows only the shipped fields. Those that a project added come from the fixture, or else are made up. */
function withAddedFields(
  schema: ValueSchema,
  data: Json,
  fixture: Json | undefined,
  path: string,
  position = 0,
): Json {
  const { items, properties } = schema;
  if (items && Array.isArray(data))
    return data.map((item, index) =>
      withAddedFields(items, item, asList(fixture)[index] ?? asList(fixture)[0], `${path}[]`, index),
    );
  if (!properties || !isObject(data)) return data;
  const filled = { ...data };
  for (const [name, field] of Object.entries(properties)) {
    const [value, given] = [own(data, name), own(asObject(fixture), name)];
    if (value !== undefined) filled[name] = withAddedFields(field, value, given, `${path}.${name}`, position);
    else if (field.isAdded)
      filled[name] = given === undefined ? makeSample(field, `${path}.${name}`, position) : given;
  }
  return filled;
}

const hasAddedFields = memoize((schema: ValueSchema) => JSON.stringify(schema).includes('"isAdded":true'));

/** Its fixture, or else samples, which repeat whatever `known` has under the same name. */
function fixtureOrSample(
  name: string,
  response: ValueSchema,
  known: JsonObject,
  lender: Lender,
  world: World,
): Json {
  const given = lender.fixtures.getData(name, world.marketId, known);
  const isGiven = given !== undefined && (Array.isArray(given) || Object.keys(given ?? {}).length > 0);
  if (isGiven) return world.translate(given);
  const sample = makeSample(response, name);
  return isObject(sample) ? { ...sample, ...fitting(response, known) } : sample;
}

export function usualAnswer(
  call: MockCall,
  world: World,
  { name, endpoint }: EndpointBinding,
  lender: Lender,
): Json | Picture {
  if (lender.fixtures.recorded.has(`${name} ${world.marketId}`))
    return lender.fixtures.getData(name, world.marketId) ?? null;
  const { response } = endpoint;
  const names = mapValues(call.payload, asText);
  const rule = lender.fixtures.stateRules.get(name);
  let known = call.payload;
  if (rule) {
    const other = parseTarget(rule).endpoint;
    const otherResponse = own(lender.endpoints(), other)?.response ?? {};
    const usual = (): Json =>
      fillIn(fixtureOrSample(other, otherResponse, {}, lender, world), world.now, names);
    known = { ...known, ...applyRule(rule, { response: otherResponse, usual }, call.payload, names, world) };
  }

  const acted = endpoint.hasOwnContract ? undefined : own(behaviours, name)?.(call, world);
  if (acted instanceof Picture) return acted;
  if (endpoint.client === 'image')
    return new Picture({
      contentType: 'image/svg+xml',
      bytes: lender.fixtures.files.get('receipt.svg') ?? Buffer.of(),
    });
  const plain = (): Json => fillIn(fixtureOrSample(name, response, known, lender, world), world.now, names);
  const data = world.state(changedAnswers).byEndpoint.get(name) ?? acted ?? plain();
  const found = rule?.find ? { ...asObject(data), ...fitting(response, known) } : data;
  return hasAddedFields(response)
    ? fillIn(withAddedFields(response, found, lender.fixtures.getData(name, world.marketId), name), world.now)
    : found;
}
