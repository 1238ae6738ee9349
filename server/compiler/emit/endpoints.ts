import type { Endpoint } from '../../../schemas/endpoints/definition';
import { own } from '../../../schemas/values';
import type { Place } from '../../json/places';
import { failUnknown, type Edition } from './context';

/** Undefined after a report. */
export function findEndpoint(name: string, place: Place, edition: Edition): Endpoint | undefined {
  const { endpoints } = edition.vocabulary;
  const endpoint = own(endpoints, name);
  edition.used.add(`endpoint:${name}`);
  if (!endpoint) failUnknown(edition, place, 'endpoint', name, Object.keys(endpoints));
  return endpoint;
}
