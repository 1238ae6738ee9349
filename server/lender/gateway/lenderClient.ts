// The one way to call the lender: check → encode → beforeSend → transport → afterReply → decode, with writes inside the ledger.
import type { Hooks } from '../../../schemas/api';
import type { Endpoint } from '../../../schemas/endpoints/definition';
import { layarEndpoints, type LayarEndpoint } from '../../../schemas/endpoints/record';
import type { Shown } from '../../../schemas/messages/acceptance';
import { shownField, type CallKind, type Envelope } from '../../../schemas/values/envelope';
import type { Launch } from '../../../schemas/values/launch';
import { own, type JsonObject } from '../../../schemas/values';
import type { Vocabulary } from '../../../schemas/endpoints/vocabulary';
import { getBinding, type EndpointBinding } from '../profile/binding';
import { isWireObject, type Wire, type WireObject } from '../profile/fieldMap';
import { defaultTimeoutMs, type Profile } from '../profile/profile';
import { checkImported } from './checkImported';
import { openConnections, type Connections } from './connections';
import { decodeReply, describeFailure, type Decoded } from './decodeReply';
import { encodeRequest, type Call, type LenderRequest } from './encodeRequest';
import { exchangeWithHooks } from './hooks';
import type { Limits } from './limits';
import { readEnvelope, failure, notSent, Refusal } from './outcome';
import { readPayload } from './readPayload';
import { directTransport, type Transport } from './transports';

export interface CallRequest {
  endpoint: string;
  launch: Launch;
  /** Not yet held against the contract. */
  payload: Wire;
  /** A write's Idempotency-Key. */
  key?: string | undefined;
  /** Set on a call from one of Layar's pages, which says later that it has shown a write's answer. */
  page?: CallKind | undefined;
  /** A write whose answer must not be stored, such as a sign-in's. It skips the ledger. */
  isUnrecorded?: true;
  /** Set on a write that is an acceptance. It draws what the borrower was shown, or refuses if that has changed. */
  drawShown?: () => Promise<Shown | Envelope>;
  /** The lender's own cookies, as a Cookie header. */
  cookie?: string | undefined;
  /** Straight over the connections, by default. */
  transport?: Transport;
  /** It comes from another machine. */
  isRemote?: boolean;
  /** Whether the caller is still there to hear the answer. */
  isAwaited?: () => boolean;
  traceparent?: string | undefined;
  log?: { warn(facts: object, message: string): void } | undefined;
}

export type Read = (endpoint: string, payload: JsonObject) => Promise<Envelope>;

/** The borrower behind a call, as the ledger sees them. */
export interface Caller {
  market: string;
  launch: Launch;
  page: CallKind | undefined;
  isAwaited(): boolean;
  drawShown?: CallRequest['drawShown'];
  /** Reads from the lender as this borrower. */
  ask: Read;
  /** Whether the profile maps this optional endpoint, and it has the contract that Layar assumes. */
  canAsk(endpoint: string): boolean;
}

/** What makes a write happen once, and knows what became of it. */
export interface WriteLedger {
  sendOnce(call: Call, caller: Caller, send: () => Promise<Decoded>): Promise<Decoded>;
  /** Answers one of Layar's own endpoints. */
  answer(endpoint: LayarEndpoint, payload: WireObject, caller: Caller): Promise<Decoded>;
  /** Hears that the lender no longer accepts a token. */
  signedOut(caller: Caller): void;
  /** Waits for the writes in flight, and records them. */
  close(): Promise<void>;
}

export interface LenderOptions {
  vocabulary(): Vocabulary;
  profile(): Profile;
  chooseMarket(launch: Launch): string;
  limits: Limits;
  ledger: WriteLedger;
  /** Whether `scenario` goes on to the lender. */
  isMock: boolean;
  /** Whether a served screen uses the endpoint. */
  isUsed?: (endpoint: string) => boolean;
  hooks?: Hooks | undefined;
  /** On a live server, the endpoints that a developer takes from the mock. */
  mixed?: { endpoints: string[]; profile(): Profile } | undefined;
  /** Hears of every exchange with the lender. */
  observe?: ((endpoint: string, outcome: Decoded, seconds: number) => void) | undefined;
}

export interface LenderClient {
  /** A call that is refused, or fails, is an outcome too. */
  callLender(request: CallRequest): Promise<Decoded>;
  connections: Connections;
  /** Waits for the writes in flight, even those whose phones have gone. */
  close(): Promise<void>;
}

/** The server's own reads on behalf of a call, in its log and its trace. */
export const readAs =
  (
    lender: Pick<LenderClient, 'callLender'>,
    { launch, log, traceparent }: Pick<CallRequest, 'launch' | 'log' | 'traceparent'>,
  ): Read =>
  async (endpoint, payload) =>
    readEnvelope(await lender.callLender({ endpoint, launch, payload, log, traceparent }));

const busy = notSent('layar.busy', 'Too many calls are waiting for the lender. Try again shortly.');

const goesToMock = (endpoint: string, { isMock, mixed }: LenderOptions): boolean =>
  isMock || !!mixed?.endpoints.includes(endpoint);

function withoutShown(payload: Wire): Wire {
  if (!isWireObject(payload) || !(shownField in payload)) return payload;
  const { [shownField]: _shown, ...others } = payload;
  return others;
}

function requireToken(endpoint: Endpoint, { token }: Launch): void {
  if (!token && !endpoint.public) throw new Refusal('layar.signed-out', 'This endpoint needs a token.');
}

/** Throws a Refusal for a call that must not be sent. */
function checkCall(request: CallRequest, profile: Profile, options: LenderOptions): Call {
  const name = request.endpoint;
  const endpoint = own(options.vocabulary().endpoints, name);
  if (!endpoint) throw new Refusal('layar.not-found', 'There is no such endpoint.');
  const binding = getBinding(name, endpoint, profile);
  if (!binding.isForwarded) {
    const reason =
      endpoint.forwarded === 'never'
        ? 'is never forwarded'
        : 'is forwarded only when the profile gives it a path';
    throw new Refusal('layar.not-found', `"${name}" ${reason}.`);
  }
  if (!goesToMock(name, options)) checkImported(binding, options.isUsed);
  const launch = { ...request.launch };
  if (!goesToMock(name, options)) delete launch.scenario;
  requireToken(endpoint, launch);
  return {
    binding,
    launch,
    cookie: endpoint.public ? request.cookie : undefined,
    traceparent: request.traceparent,
    market: options.chooseMarket(launch),
    payload: readPayload(endpoint.request, withoutShown(request.payload)),
  };
}

/**
 * Gives what takes a slot for a call. That gives the function that frees it, or undefined if there is none.
 * Reads, payments and other writes are counted apart, so that none can starve another.
 */
function callSlots(limits: Limits): (binding: EndpointBinding) => (() => void) | undefined {
  const inFlight = new Map<string, number>();
  const count = (key: string): number => inFlight.get(key) ?? 0;
  return ({ name, endpoint }) => {
    const kind = `kind:${endpoint.movesMoneyFor ? 'payment' : endpoint.kind}`;
    if (count(name) >= limits.callsPerEndpoint || count(kind) >= limits.calls) return undefined;
    const add = (change: number): void => {
      for (const key of [name, kind]) inFlight.set(key, count(key) + change);
    };
    add(1);
    return () => add(-1);
  };
}

export function createLenderClient(options: LenderOptions): LenderClient {
  const { limits, ledger } = options;
  const connections = openConnections(() => options.profile());
  const direct = directTransport(connections);
  const takeSlot = callSlots(limits);

  async function sendEncoded(
    call: Call,
    encoded: LenderRequest,
    profile: Profile,
    transport: Transport,
  ): Promise<Decoded> {
    const { binding } = call;
    const freeSlot = takeSlot(binding);
    if (!freeSlot) return busy;
    const bounds = {
      timeoutMs: profile.timeoutMs ?? defaultTimeoutMs,
      maxBytes: binding.client === 'file' ? limits.uploadBytes : limits.replyBytes,
    };
    const reply = await exchangeWithHooks(
      (!goesToMock(binding.name, options) && options.hooks) || {},
      call,
      transport,
      encoded,
      bounds,
    );
    freeSlot();
    return 'failure' in reply
      ? describeFailure(reply, binding, bounds)
      : decodeReply(reply, binding, profile);
  }

  const profileFor = (name: string): Profile =>
    (options.mixed?.endpoints.includes(name) ? options.mixed : options).profile();

  function describeCaller(request: CallRequest): Caller {
    const { launch, page, isAwaited = () => true, drawShown } = request;
    return {
      market: options.chooseMarket(launch),
      launch,
      page,
      isAwaited,
      drawShown,
      ask: readAs({ callLender }, request),
      canAsk(name) {
        const endpoint = own(options.vocabulary().endpoints, name);
        return (
          !!endpoint && !endpoint.hasOwnContract && getBinding(name, endpoint, profileFor(name)).isForwarded
        );
      },
    };
  }

  async function checkAndSend(request: CallRequest): Promise<Decoded> {
    const name = request.endpoint;
    const layars = own(layarEndpoints, name);
    if (layars) {
      requireToken(layars, request.launch);
      return ledger.answer(
        name as LayarEndpoint,
        readPayload(layars.request, request.payload),
        describeCaller(request),
      );
    }
    const profile = profileFor(name);
    const call = checkCall(request, profile, options);
    const { kind, client } = call.binding.endpoint;
    const isWrite = kind === 'write' && client !== 'image';
    if (isWrite && !/^.{1,200}$/.test(request.key ?? ''))
      throw new Refusal(
        'layar.bad-request',
        'A write needs an Idempotency-Key header of 1 to 200 characters.',
      );
    if (isWrite) call.idempotencyKey = request.key;
    const encoded = encodeRequest(call, profile);
    async function send(): Promise<Decoded> {
      const started = performance.now();
      const outcome = await sendEncoded(call, encoded, profile, request.transport ?? direct);
      options.observe?.(name, outcome, (performance.now() - started) / 1000);
      if (outcome.cause) request.log?.warn({ endpoint: name, failure: outcome.code }, outcome.cause);
      if (outcome.code === 'layar.signed-out') ledger.signedOut(describeCaller(request));
      return outcome;
    }
    return isWrite && !request.isUnrecorded ? ledger.sendOnce(call, describeCaller(request), send) : send();
  }

  const callLender: LenderClient['callLender'] = (request) =>
    checkAndSend(request).catch((error: unknown) => {
      if (error instanceof Refusal) return failure(error.gatewayCode, error.message);
      throw error;
    });

  return {
    callLender,
    connections,
    async close() {
      await ledger.close();
      await connections.close();
    },
  };
}
