// Works out what a borrower was shown when they accept. Each answer to a page's read is sealed, and the page sends the
// ones that it shows back with its write. So the record rests on what the server sent, and no page view stores anything.
import { createHmac } from 'node:crypto';
import { confirmsLoan } from '../../schemas/endpoints/record';
import type { Page } from '../../schemas/messages/compiled';
import { asObject, isObject, type JsonObject } from '../../schemas/values';
import { isSuccess, shownField } from '../../schemas/values/envelope';
import type { Launch } from '../../schemas/values/launch';
import type { Ledger } from '../borrowers/ledger/ledger';
import { readAs, type CallRequest, type LenderClient } from '../lender/gateway/lenderClient';
import { isWireObject } from '../lender/profile/fieldMap';
import type { DrawingOptions } from './drawPage';
import { drawShown, isDocument, nameAgreement, type Accepting } from './drawShown';

/** Notes that a page was served, if it is a document. A store that is away loses the note, and not the page. */
export function noteOpening(ledger: Ledger, address: string, page: Page, launch: Launch): void {
  if (launch.token && isDocument(address.split('?')[0] ?? '', page))
    ledger.opened(launch, page.screen.name, true).catch(() => {});
}

function readClaim({ page, payload }: CallRequest): JsonObject | undefined {
  const text = page && page !== 'read' && isWireObject(payload) && payload[shownField];
  try {
    const claimed: unknown = typeof text === 'string' && JSON.parse(text);
    return isObject(claimed) ? claimed : undefined;
  } catch {
    return undefined;
  }
}

export function withAcceptances(lender: LenderClient, options: DrawingOptions): LenderClient {
  const makeSeal = (launch: Launch, endpoint: string, body: string): string =>
    createHmac('sha256', options.sessionSecret ?? '')
      .update(`shown\n${launch.token}\n${endpoint}\n${body}`)
      .digest('base64url')
      .slice(0, 22);

  /** Undefined for a call that accepts nothing, such as a form's upload, long before its consent is asked for. */
  function readAccepting(request: CallRequest): Accepting | undefined {
    const { launch } = request;
    const [claimed, isLoan] = [readClaim(request), request.endpoint === confirmsLoan];
    if (!claimed || !(isLoan || Object.values(asObject(claimed.ticks)).includes(true))) return undefined;
    const read = readAs(lender, request);
    return {
      claimed,
      isLoan,
      launch,
      isSealed: (endpoint, { code, message, data, seal }) =>
        seal === makeSeal(launch, endpoint, JSON.stringify({ code, message, data })),
      // This very write holds the page by now, and did not when the borrower saw it.
      read: async (endpoint, payload) =>
        endpoint === 'layar-held' ? { code: '0', message: '', data: false } : read(endpoint, payload),
    };
  }

  return {
    ...lender,
    async callLender(request) {
      const { endpoint, launch, page, payload } = request;
      const accepting = readAccepting(request);
      const outcome = await lender.callLender(
        accepting ? { ...request, drawShown: () => drawShown(accepting, options) } : request,
      );
      const { code, body } = outcome;
      if (!isSuccess(code) || typeof body !== 'string') return outcome;
      if (endpoint === 'contract-jump' && isWireObject(payload))
        await options.ledger.opened(launch, nameAgreement(payload.position), true).catch(() => {});
      if (page !== 'read' || endpoint.startsWith('layar-')) return outcome;
      return { ...outcome, body: `${body.slice(0, -1)},"seal":"${makeSeal(launch, endpoint, body)}"}` };
    },
  };
}
