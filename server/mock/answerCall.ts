import { stringify } from 'lossless-json';
import type { Json } from '../../schemas/values';
import { toTheirNames, type Wire } from '../profile/fieldMap';
import { denormalise } from '../profile/normalise';
import type { Profile } from '../profile/profile';
import { envelopeNames } from '../profile/wiring';
import { fillIn, LenderRefusal, Picture, type MockCall, type World } from './behaviours/behaviour';
import { dataFor, entryOf } from './fixtures/overlay';
import { entryFor, type Lender } from './lender';
import type { Route } from './routeTable';
import { makeSloppy } from './sloppy';
import { usualAnswer } from './usualAnswer';

export interface Answer {
  status: number;
  code: string;
  contentType: string;
  body: string | Uint8Array;
}

export function envelope(
  profile: Profile,
  code: string | number,
  message: string,
  data: Wire = null,
  status = 200,
): Answer & { body: string } {
  const names = envelopeNames(profile);
  const body = stringify({ [names.code]: code, [names.message]: message, [names.data]: data }) ?? '';
  return { status, code: String(code), contentType: 'application/json; charset=utf-8', body };
}

/** Acts on a call, and words the answer as the profile's lender would. */
export function answerCall(
  call: MockCall,
  world: World,
  { wiring, dialect: profile }: Route,
  lender: Lender,
): Answer {
  const market = { id: world.marketId, like: world.market.like };
  const { name, endpoint } = wiring;
  const scripted = entryFor(world.scenario?.replies, name) ?? {};
  const message =
    (typeof scripted.message === 'object' ? entryOf(scripted.message, market) : scripted.message) ?? '';
  if (scripted.code !== undefined) return envelope(profile, scripted.code, message, null, scripted.status);

  let usual: Json | Picture;
  try {
    usual = usualAnswer(call, world, wiring, lender);
  } catch (error) {
    if (error instanceof LenderRefusal) return envelope(profile, error.code, error.message);
    throw error;
  }
  if (usual instanceof Picture)
    return { status: 200, code: 'picture', contentType: usual.file.contentType, body: usual.file.bytes };

  const data = scripted.data ? dataFor(fillIn(scripted.data, world.now), market, usual) : usual;
  const isSloppy = world.scenario?.sloppy && wiring.minorUnits.length === 0;
  const ours = isSloppy ? makeSloppy(endpoint.response, data) : denormalise(endpoint.response, data, wiring);
  const success = endpoint.success ?? '00';
  const answer = envelope(
    profile,
    isSloppy ? 0 : success,
    message || (world.market.words[`${name}:done`] ?? 'success'),
    toTheirNames(endpoint.response, wiring.responseMap, ours),
    scripted.status,
  );
  return isSloppy ? { ...answer, contentType: 'text/html', body: `\ufeff${answer.body}` } : answer;
}
