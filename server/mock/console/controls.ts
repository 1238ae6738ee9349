// The console's controls, as an HTTP API under /_mock/api.
import type { FastifyError, FastifyInstance, FastifyRequest } from 'fastify';
import { visitorToken, type BorrowerSummary } from '../../../schemas/messages/console';
import { faultSchema, type Fault } from '../../../schemas/files/fixtures';
import { integer, isObject, object, text } from '../../../schemas/values';
import { suggest } from '../../base/json/problems';
import { validate } from '../../base/json/validate';
import type { Releases } from '../../compiler/release';
import { LenderRefusal } from '../behaviours/behaviour';
import { getLoan, payBill, getStatus } from '../behaviours/loan';
import type { Borrower } from '../borrowers';
import type { Lender } from '../lender';
import { sendCrowd, usualPercent, type CrowdOptions } from './crowd';

type Request = FastifyRequest<{
  Params: { token: string; endpoint: string };
  Querystring: { token?: string; after?: string };
}>;

const span = { ...integer, minimum: 0, maximum: 100_000 } as const;
const clockSchema = object({ days: span, seconds: span });
const crowdSchema = object({ size: { ...span, maximum: 2000 }, stagedPercent: { ...span, maximum: 100 } });
const scenarioSchema = object({ name: text }, ['name']);

function readBody<Body>(request: Request, schema: object): Body {
  const causes: string[] = [];
  if (!isObject(request.body)) causes.push('The body must be a JSON object.');
  else validate(schema, request.body, (_place, _code, message) => causes.push(message));
  if (causes.length > 0) throw new LenderRefusal(400, causes.join(' '));
  return request.body as Body;
}

export interface ControlOptions {
  lender: Lender;
  /** Absent when the mock runs alone, and there are no screens. */
  releases?: Releases | undefined;
  /** On a demo, strangers share the mock, so each sees only the token that they name. */
  isDemo?: ((request: FastifyRequest) => boolean) | undefined;
}

export async function controls(
  app: FastifyInstance,
  { lender, releases, isDemo }: ControlOptions,
): Promise<void> {
  const readToken = ({ params }: Request): string => (params.token === visitorToken ? '' : params.token);

  function describe(borrower: Borrower): BorrowerSummary {
    const loans = [...borrower.memory.keys()].map((market) => {
      const world = lender.openWorld(borrower, market);
      return [market, { status: getStatus(world), bill: getLoan(world).bill ?? null }] as const;
    });
    return {
      token: borrower.token || visitorToken,
      scenario: borrower.scenario || 'default',
      now: new Date(Date.now() + borrower.clockOffsetMs).toISOString(),
      faults: Object.fromEntries(borrower.faults),
      codes: borrower.codes,
      loans: Object.fromEntries(loans),
    };
  }

  /** A route that changes one borrower, and answers how they then stand. */
  function control(
    method: 'GET' | 'PUT' | 'POST' | 'DELETE',
    path: string,
    change: (borrower: Borrower, request: Request) => unknown,
  ): void {
    app.route({
      method,
      url: `/borrowers/:token${path}`,
      handler(request: Request) {
        change(lender.borrowers.get(readToken(request)), request);
        return describe(lender.borrowers.get(readToken(request)));
      },
    });
  }

  control('GET', '', () => {});
  control('DELETE', '', ({ token }) => lender.borrowers.reset(token));
  control('PUT', '/scenario', ({ token }, request) =>
    lender.enter(token, readBody<{ name: string }>(request, scenarioSchema).name),
  );
  control('POST', '/clock', (borrower, request) => {
    const { days = 0, seconds = 0 } = readBody<{ days?: number; seconds?: number }>(request, clockSchema);
    // A loan is dated from its first use, which must come before the jump.
    for (const market of lender.fixtures.markets.keys()) getLoan(lender.openWorld(borrower, market));
    borrower.clockOffsetMs = Math.min(borrower.clockOffsetMs + (days * 86_400 + seconds) * 1000, 1e13);
  });
  control('POST', '/pay', (borrower) => {
    const paid = [...borrower.memory.keys()].filter((market) => payBill(lender.openWorld(borrower, market)));
    if (paid.length === 0) throw new LenderRefusal(400, 'This token has no open virtual account.');
  });
  control('PUT', '/faults/:endpoint', (borrower, request) => {
    const { endpoint } = request.params;
    const known = ['*', ...Object.keys(lender.endpoints())];
    if (!known.includes(endpoint))
      throw new LenderRefusal(400, `There is no endpoint "${endpoint}".${suggest(endpoint, known)}`);
    borrower.faults.set(endpoint, readBody<Fault>(request, faultSchema));
  });
  control('DELETE', '/faults/:endpoint', (borrower, { params }) => borrower.faults.delete(params.endpoint));

  app.get('/borrowers', (request: Request) =>
    lender.borrowers
      .all()
      .filter(({ token }) => !isDemo?.(request) || token === '' || token === request.query.token)
      .map(describe),
  );
  app.delete('/borrowers', (request) => {
    if (isDemo?.(request)) throw new LenderRefusal(400, 'A demo resets one token at a time.');
    lender.borrowers.reset();
    return [];
  });
  app.post('/crowd', (request: Request) => {
    if (!releases || isDemo?.(request))
      throw new LenderRefusal(400, 'A crowd needs `layar serve`, on this machine.');
    const options = {
      size: 400,
      stagedPercent: usualPercent,
      ...readBody<Partial<CrowdOptions>>(request, crowdSchema),
    };
    return sendCrowd(app, lender, releases, options, () => !request.socket.destroyed);
  });
  app.get('/endpoints', () => Object.keys(lender.endpoints()));
  app.get('/scenarios', () =>
    [...lender.fixtures.scenarios].map(([name, { description }]) => ({ name, description })),
  );
  app.get('/log', (request: Request) => {
    const { token = '', after = 0 } = request.query;
    // Visitors' calls hold their phone numbers.
    if (isDemo?.(request) && ['', visitorToken].includes(token)) return [];
    return lender.log.filter(
      (entry) => entry.number > Number(after) && (!token || token === (entry.token || visitorToken)),
    );
  });
  app.setErrorHandler((error: FastifyError, _, reply) =>
    reply
      .code(error instanceof LenderRefusal ? 400 : (error.statusCode ?? 500))
      .send({ error: error.message }),
  );
}
