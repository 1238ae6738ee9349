import type { Hooks } from '../../../schemas/api';
import { isSuccess, type Envelope } from '../../../schemas/values/envelope';
import type { Launch } from '../../../schemas/values/launch';
import { own, type Json } from '../../../schemas/values';
import type { Endpoints, Vocabulary } from '../../../schemas/endpoints/vocabulary';
import { memoryRecords } from '../../base/storage/memoryBucket';
import { encodeRequest } from '../../lender/gateway/encodeRequest';
import { createLenderClient } from '../../lender/gateway/lenderClient';
import { defaultLimits } from '../../lender/gateway/limits';
import { readPayload } from '../../lender/gateway/readPayload';
import { createLedger } from '../../borrowers/ledger/ledger';
import type { Mismatch } from '../../lender/profile/normalise';
import type { Profile } from '../../lender/profile/profile';
import { planReads, type PlannedRead } from './planReads';

export interface Verification {
  vocabulary: Vocabulary;
  profile: Profile;
  market: string;
  launch: Launch;
  hooks: Hooks;
  /** Payload values by our field name, such as `orderId`. */
  given: Record<string, string>;
}

const skipped = ({ binding, lacking }: PlannedRead): string =>
  `skipped  ${binding.name}: needs ${lacking.map((name) => `--with ${name}=…`).join(' ')}`;

const phrases: Record<Mismatch['kind'], string> = {
  missing: 'is required but missing',
  unreadable: 'is not clearly',
  absent: 'is absent',
};

function describeMismatches(mismatches: Mismatch[]): string[] {
  const lines = mismatches.map(
    ({ path, kind, expected }) =>
      `           ${path || 'data'} ${phrases[kind]} ${kind === 'unreadable' ? expected : `(${expected})`}`,
  );
  return [...new Set(lines)];
}

/** What this run could not confirm. */
function describeAssumptions(endpoints: Endpoints, profile: Profile, confirmed: Map<string, Json>): string[] {
  const inUse = Object.entries(endpoints).filter(
    ([name, { forwarded }]) => !forwarded || (forwarded === 'if-mapped' && own(profile.paths, name)),
  );
  const listNames = (test: (name: string, endpoint: (typeof inUse)[number][1]) => unknown): string =>
    inUse
      .filter(([name, endpoint]) => test(name, endpoint))
      .map(([name]) => name)
      .join(', ');
  const groups = {
    'Guessed paths that the profile does not give': listNames(
      (name, { assumed }) => assumed === 'path' && !own(profile.paths, name) && !confirmed.has(name),
    ),
    'Open contracts': listNames((_, { assumed }) => assumed === 'contract'),
    'Reads that did not succeed': listNames((name, { kind }) => kind === 'read' && !confirmed.has(name)),
    'Writes, which are never sent, so their client and fields are untried': listNames(
      (_, { kind }) => kind === 'write',
    ),
    'Amounts are taken as major units, except in':
      listNames((name) => own(profile.endpoints, name)?.minorUnits?.length) || 'no endpoint',
  };
  return [
    '',
    'Still unconfirmed:',
    ...Object.entries(groups).flatMap(([title, names]) => (names ? [`  ${title}: ${names}`] : [])),
  ];
}

/** Calls the lender's reads, and reports how their replies differ from the contracts. */
export async function verify({
  vocabulary,
  profile,
  market,
  launch,
  hooks,
  given,
}: Verification): Promise<{ lines: string[]; hasPassed: boolean; replies: Map<string, Json> }> {
  const lender = createLenderClient({
    vocabulary: () => vocabulary,
    profile: () => profile,
    chooseMarket: () => market,
    limits: defaultLimits,
    ledger: createLedger(memoryRecords(), defaultLimits),
    isMock: false,
    // A developer verifies an imported read before any screen uses it.
    isUsed: () => true,
    hooks,
  });

  const lines: string[] = [];
  const confirmed = new Map<string, Json>();
  const plan = planReads(vocabulary.endpoints, profile, given);
  for (const read of plan) {
    const { name } = read.binding;
    if (read.lacking.length > 0) {
      lines.push(skipped(read));
      continue;
    }
    const { body, mismatches = [] } = await lender.callLender({
      endpoint: name,
      launch,
      payload: read.payload,
    });
    const { code, message, data } = JSON.parse(String(body)) as Envelope;
    const differences = describeMismatches(mismatches);
    if (isSuccess(code)) confirmed.set(name, data);
    const verdict = !isSuccess(code)
      ? `FAILED   ${name}: ${code} ${message}`
      : `${differences.length > 0 ? 'differs' : 'ok     '}  ${name}`;
    lines.push(verdict, ...differences);
  }
  await lender.close();
  return {
    lines: [...lines, ...describeAssumptions(vocabulary.endpoints, profile, confirmed)],
    replies: confirmed,
    hasPassed: plan.every(({ binding, lacking }) => lacking.length > 0 || confirmed.has(binding.name)),
  };
}

/** The requests that `verify` would hand to `beforeSend`, which is not run. The token, injected headers and values from the environment are masked. */
export function dryRun({ vocabulary, profile, market, launch, given }: Verification): string[] {
  const injected = Object.keys({ ...profile.headers, ...own(profile.markets, market)?.headers }).map((name) =>
    name.toLowerCase(),
  );
  const secrets = (profile.secrets ?? []).flatMap((secret) => [
    secret,
    encodeURIComponent(secret),
    JSON.stringify(secret).slice(1, -1),
  ]);
  return planReads(vocabulary.endpoints, profile, given).map((read) => {
    if (read.lacking.length > 0) return `${skipped(read)}\n`;
    const payload = readPayload(read.binding.endpoint.request, read.payload);
    const request = encodeRequest(
      { binding: read.binding, market, launch: { ...launch, token: '***' }, payload },
      profile,
    );
    const headers = Object.entries(request.headers).map(
      ([name, value]) => `${name}: ${injected.includes(name) ? '***' : value}`,
    );
    const text = [
      `# ${read.binding.name}`,
      `${request.method} ${request.origin}${request.path}?${request.query}`,
      ...headers,
      '',
      ...(request.body ? [String(request.body), ''] : []),
    ].join('\n');
    return secrets.reduce((masked, secret) => masked.replaceAll(secret, '***'), text);
  });
}
