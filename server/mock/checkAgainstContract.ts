import { isObject, own, type Json, type ValueSchema } from '../../schemas/values';
import type { Place } from '../json/places';
import { suggest, type Report } from '../json/problems';
import { childPath } from '../profile/fieldMap';
import { normalise } from '../profile/normalise';

function reportStrangers(schema: ValueSchema, value: Json, path: string, place: Place, report: Report): void {
  if (Array.isArray(value))
    for (const item of value) reportStrangers(schema.items ?? {}, item, `${path}[]`, place, report);
  if (!isObject(value) || schema.additionalProperties) return;
  for (const [name, member] of Object.entries(value)) {
    const field = own(schema.properties, name);
    if (field) reportStrangers(field, member, childPath(path, name), place, report);
    else
      report(
        place,
        'unknown-property',
        `The contract has no "${childPath(path, name)}".${suggest(name, Object.keys(schema.properties ?? {}))}`,
      );
  }
}

/** A fixture fits if the gateway can read it, and it has no field that the gateway would drop. */
export function checkAgainstContract(schema: ValueSchema, data: Json, place: Place, report: Report): void {
  reportStrangers(schema, data, '', place, report);
  for (const { kind, path, expected } of normalise(schema, data, { minorUnits: [] }).mismatches) {
    if (kind === 'missing') report(place, 'missing-property', `The contract needs "${path}".`);
    if (kind === 'unreadable') report(place, 'bad-value', `"${path || 'The data'}" must be ${expected}.`);
  }
}
