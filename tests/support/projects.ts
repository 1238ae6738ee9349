import { dirname } from 'node:path';
import { systemScreens, writeFiles } from './screens';

export { writeFiles };

/** A project with a few screens and these files, by their path in it. */
export function projectWith(files: Record<string, unknown>, screens = systemScreens()) {
  writeFiles(dirname(screens), files);
  return { root: dirname(screens), screens };
}

export const couponList = {
  description: "The borrower's coupons.",
  kind: 'read',
  method: 'GET',
  path: '/loans/{orderId}/coupons',
  client: 'json',
  request: { orderId: 'id', onlyValid: 'boolean' },
  required: ['orderId'],
  response: [{ id: 'id', amount: 'money', limit: 'money', expires: 'date' }],
};

let keys = 0;

/** Calls `/api` as a page does. */
export async function callApi(
  origin: string,
  name: string,
  payload: object = {},
  query = 'token=T',
  key = `key-${++keys}`,
) {
  const isForm = payload instanceof FormData;
  const response = await fetch(`${origin}/api/${name}?${query}`, {
    method: 'POST',
    headers: { 'idempotency-key': key, ...(!isForm && { 'content-type': 'application/json' }) },
    body: isForm ? payload : JSON.stringify(payload),
  });
  return { status: response.status, ...(await response.json()) };
}
