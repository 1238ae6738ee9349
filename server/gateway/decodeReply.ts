import { isLosslessNumber } from 'lossless-json';
import { isSuccess } from '../../schemas/envelope';
import { own } from '../../schemas/values';
import { isWireObject, toOurNames, type Wire } from '../profile/fieldMap';
import { normalise, type Mismatch } from '../profile/normalise';
import { parseWire } from '../profile/parseWire';
import type { Profile } from '../profile/profile';
import { envelopeNames, type Wiring } from '../profile/wiring';
import { answer, failure, lateFailure, type Outcome } from './outcome';

export interface LenderReply {
  status: number;
  contentType: string;
  body: Buffer;
}

/** An outcome, with every way in which the reply differed from the contract. */
export type Decoded = Outcome & { mismatches?: Mismatch[] };

const scalarText = (value: Wire): string =>
  typeof value === 'string' ? value : isLosslessNumber(value) ? value.value : '';

/** A link to a host that this server replaces becomes a path on this one. */
function oldHostRewriter(oldHosts: readonly string[]): (text: string) => string {
  return (text) => {
    const url = /^https?:\/\/\S+$/i.test(text) && URL.canParse(text) ? new URL(text) : undefined;
    return url && oldHosts.includes(url.host)
      ? url.pathname.replace(/^\/+/, '/') + url.search + url.hash
      : text;
  };
}

/** The lender's reply as our envelope, with its data in the contract's names and types. */
export function decodeReply(
  { status, contentType, body }: LenderReply,
  wiring: Wiring,
  profile: Profile,
): Decoded {
  const { endpoint } = wiring;
  const isImage = wiring.client === 'image';
  const badReply = (cause: string): Outcome =>
    lateFailure(
      isImage ? 'read' : endpoint.kind,
      'layar.bad-reply',
      `The lender's reply (HTTP ${status}) ${cause}.`,
    );
  if (status === 401) return failure('layar.signed-out', 'The lender no longer accepts this token.');
  if (isImage && status === 200 && contentType.startsWith('image/'))
    return { status, code: '0', contentType, body };

  let parsed: Wire;
  try {
    parsed = parseWire(body.toString('utf8'));
  } catch (error) {
    return status === 413
      ? failure('layar.too-large', 'The lender refused the request as too large.')
      : badReply((error as Error).message);
  }
  const names = envelopeNames(profile);
  const envelope = isWireObject(parsed) ? parsed : {};
  const [code, message] = [
    scalarText(own(envelope, names.code)).trim(),
    scalarText(own(envelope, names.message)),
  ];
  if (!code) return badReply(`has no "code"`);
  if (profile.expiredTokenCodes?.some((expired) => String(expired) === code))
    return failure('layar.signed-out', 'The token has expired.');
  // An error page in JSON, from a server in between, does not say that a write failed.
  if (status >= 500 && endpoint.kind === 'write') return badReply('is a server error');
  if (!isSuccess(code)) return answer({ code, message, data: null });
  if (status >= 300 || isImage) return badReply('contradicts its success code');

  const data = toOurNames(endpoint.response, wiring.responseMap, own(envelope, names.data));
  const reading = {
    minorUnits: wiring.minorUnits,
    ...(profile.oldHosts && { rewriteText: oldHostRewriter(profile.oldHosts) }),
  };
  const { value, mismatches } = normalise(endpoint.response, data, reading);
  const fault = mismatches.find(({ kind }) => kind !== 'absent');
  if (!fault) return { ...answer({ code, message, data: value }), mismatches };
  const cause =
    fault.kind === 'missing'
      ? `lacks "${fault.path}"`
      : `has "${fault.path || 'data'}" in a form that is not clearly ${fault.expected}`;
  return { ...badReply(cause), mismatches };
}
