// The requests of many borrowers, each with a token, a device and an address of their own.
// The addresses are on loopback, where the shipped samples are not held back.
import type { Page } from '../schemas/messages/compiled';
import { pageHeader, type CallKind } from '../schemas/values/envelope';
import { addressKeys } from '../schemas/values/launch';
import type { Request } from './hammer';

/** What a borrower's requests carry. */
export interface Borrower {
  query: string;
  headers: Record<string, string>;
}

let borrowers = 0;

/** As a native app launches them: with the token in the address. */
export function newBorrower(): Borrower {
  const number = ++borrowers;
  return {
    query: `token=bench-${number}&type=2&deviceId=device-${number}&version=3.2.0&platform=android`,
    headers: { 'x-forwarded-for': `127.${(number >> 16) & 255}.${(number >> 8) & 255}.${number & 255}` },
  };
}

export const pageRequest = ({ query, headers }: Borrower, path = '/loanConfirm?productId=1'): Request => ({
  path: `${path}&${query}`,
  headers,
});

let writes = 0;

export function callRequest(
  { query, headers }: Borrower,
  endpoint: string,
  payload: object,
  kind: CallKind,
): Request {
  return {
    method: 'POST',
    path: `/api/${endpoint}?${query}`,
    headers: {
      ...headers,
      'content-type': 'application/json',
      [pageHeader]: kind,
      ...(kind !== 'read' && { 'idempotency-key': `key-${++writes}` }),
    },
    body: JSON.stringify(payload),
  };
}

/** Opens a page as a new borrower. From then on their token is in their session's cookie. */
export async function openPage(origin: string, path?: string): Promise<Borrower & { page: Page }> {
  const { query, headers } = newBorrower();
  const response = await fetch(origin + pageRequest({ query, headers }, path).path, { headers });
  const page = JSON.parse(/id="page">(.*?)<\/script>/s.exec(await response.text())?.[1] ?? '') as Page;
  const cookies = response.headers.getSetCookie().map((cookie) => cookie.split(';')[0]);
  return {
    page,
    query: query.replace(/^token=[^&]*/, `${addressKeys.session}=${page.session}`),
    headers: { ...headers, cookie: cookies.join('; ') },
  };
}
