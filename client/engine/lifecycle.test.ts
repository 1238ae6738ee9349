import { expect, test } from 'vitest';
import { firstState, nextState, type PageEvent } from './lifecycle';

const events: Record<string, PageEvent> = {
  loaded: { type: 'loaded' },
  failed: { type: 'failed', error: 'No network', canRetry: true },
  refused: { type: 'failed', error: 'Signed out', canRetry: false },
  retried: { type: 'retried' },
};

test.each([
  ['loaded', { status: 'ready' }],
  ['failed', { status: 'failed', error: 'No network', canRetry: true }],
  ['retried', { status: 'loading' }],
  ['loaded failed', { status: 'ready' }],
  ['loaded retried', { status: 'ready' }],
  ['failed loaded', { status: 'failed', error: 'No network', canRetry: true }],
  ['failed refused', { status: 'failed', error: 'Signed out', canRetry: false }],
  ['failed retried', { status: 'loading' }],
  ['failed retried loaded', { status: 'ready' }],
])('a page after %s is %j', (history, state) => {
  expect(history.split(' ').reduce((before, name) => nextState(before, events[name]!), firstState)).toEqual(
    state,
  );
});
