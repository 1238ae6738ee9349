import type { ServerResponse } from 'node:http';
import { ok, type RecordingLender } from './recordingLender';

export const accepted = (name = 'next') => JSON.stringify(ok({ lendDetailsUrl: `/${name}` }));

interface Payment {
  key?: string;
  signal?: AbortSignal;
  amount?: string;
  productId?: string;
}

/** Confirms a loan, which moves money. `query` holds the token and any other launch parameter. */
export async function pay(origin: string, query: string, { key = 'key', signal, ...changes }: Payment = {}) {
  const response = await fetch(`${origin}/api/loan-detail-push?${query}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', 'idempotency-key': key },
    body: JSON.stringify({ amount: '5000', periods: 91, productId: '1', ...changes }),
    signal: signal ?? null,
  });
  return { status: response.status, ...(await response.json()) };
}

/** Makes the lender take payments and leave them unanswered, in the list that this gives. */
export function holdPayments(lender: RecordingLender) {
  const waiting: ServerResponse[] = [];
  lender.answer('loan-detail-push', (response) => waiting.push(response));
  return waiting;
}
