import { basename } from 'node:path';
import { endpoints } from '../../schemas/endpoints';
import {
  fixtureSchema,
  marketFixtureSchema,
  scenarioSchema,
  type Fixture,
  type MarketFixture,
  type Scenario,
} from '../../schemas/files/fixtures';
import { isObject, own, type Json } from '../../schemas/values';
import { readFolder } from '../compiler/read/readFolder';
import { parseJsonFile } from '../json/parse';
import { placeOf, placeOfKey } from '../json/places';
import { collectProblems, ProblemsError, suggest, type Report } from '../json/problems';
import { validate } from '../json/validate';
import { checkAgainstContract } from './checkAgainstContract';

export interface Fixtures {
  markets: Map<string, MarketFixture>;
  endpoints: Map<string, Fixture>;
  scenarios: Map<string, Scenario>;
  /** Logos and other pictures, by name. */
  files: Map<string, Uint8Array>;
}

/** Objects merge; anything else replaces. */
function overlay(base: Json, patch: Json | undefined): Json {
  if (patch === undefined) return base;
  if (!isObject(base) || !isObject(patch)) return patch;
  return {
    ...base,
    ...Object.fromEntries(
      Object.entries(patch).map(([key, value]) => [key, overlay(own(base, key) ?? null, value)]),
    ),
  };
}

export function dataFor(fixture: Fixture | undefined, market: string, base: Json = null): Json {
  return overlay(overlay(base, fixture?.all), own(fixture, market));
}

function checkFixtures(fixtures: Fixtures, report: Report): void {
  const markets = [...fixtures.markets.keys()];
  function checkData(name: string, fixture: Fixture, base: Fixture | undefined): void {
    for (const key of Object.keys(fixture).filter((candidate) => ![...markets, 'all'].includes(candidate))) {
      report(
        placeOfKey(fixture, key),
        'unknown-reference',
        `There is no market "${key}".${suggest(key, [...markets, 'all'])}`,
      );
    }
    const endpoint = own(endpoints, name);
    for (const market of endpoint ? markets : []) {
      const data = dataFor(fixture, market, dataFor(base, market));
      checkAgainstContract(
        endpoint?.response ?? {},
        data,
        placeOf(fixture, market in fixture ? market : 'all'),
        report,
      );
    }
  }
  const names = Object.keys(endpoints);
  for (const [name, fixture] of fixtures.endpoints) {
    if (names.includes(name)) checkData(name, fixture, undefined);
    else
      report(placeOf(fixture), 'unknown-reference', `There is no endpoint "${name}".${suggest(name, names)}`);
  }
  for (const { replies = {}, faults = {}, breaksContract } of fixtures.scenarios.values()) {
    for (const table of [replies, faults]) {
      for (const name of Object.keys(table).filter(
        (candidate) => candidate !== '*' && !names.includes(candidate),
      )) {
        report(
          placeOfKey(table, name),
          'unknown-reference',
          `There is no endpoint "${name}".${suggest(name, names)}`,
        );
      }
    }
    for (const [name, { data }] of Object.entries(replies))
      if (data && !breaksContract) checkData(name, data, fixtures.endpoints.get(name));
  }
}

/** Reads a fixtures folder, and holds all its data against the contracts. */
export async function loadFixtures(folder: string): Promise<Fixtures> {
  const { report, problems } = collectProblems();
  const fixtures: Fixtures = {
    markets: new Map(),
    endpoints: new Map(),
    scenarios: new Map(),
    files: new Map(),
  };
  const schemas = { markets: marketFixtureSchema, endpoints: fixtureSchema, scenarios: scenarioSchema };

  for (const [path, bytes] of await readFolder(folder)) {
    const [kind = ''] = path.split('/');
    const schema = own<object>(schemas, kind);
    if (!(bytes instanceof Uint8Array))
      report({ source: { path: `${folder}/${path}`, text: '' }, offset: 0 }, bytes.code, bytes.message);
    else if (kind === 'files') fixtures.files.set(basename(path), bytes);
    else if (schema && path.endsWith('.json')) {
      const value = parseJsonFile(`${folder}/${path}`, bytes, report);
      if (value && validate(schema, value, report))
        fixtures[kind as keyof typeof schemas].set(basename(path, '.json'), value as never);
    }
  }
  if (problems().length === 0) checkFixtures(fixtures, report);
  if (problems().length > 0) throw new ProblemsError(problems());
  if (fixtures.markets.size === 0) throw new Error(`${folder}/markets has no market.`);
  return fixtures;
}
