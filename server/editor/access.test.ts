import { expect, test } from 'vitest';
import { smallScreens } from '../../tests/support/screens';
import { openTestStore } from '../../tests/support/stores';
import { readAccess } from './access';

test.each([
  ['127.0.0.1', '127.0.0.1', 'open'],
  ['::1', '::1', 'open'],
  ['0.0.0.0', '127.0.0.1', 'off'],
  ['127.0.0.1', '192.0.2.1', 'off'],
])('a mock server that listens on %s, asked from %s, is %s', async (host, remoteAddress, state) => {
  const request = { cookies: {}, headers: { host: 'localhost:3000' }, socket: { remoteAddress } };
  const store = await openTestStore(smallScreens());
  expect(await readAccess(request as never, { store, host, isLive: false })).toMatchObject({ state });
});
