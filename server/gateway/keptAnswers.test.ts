import { afterEach, expect, test, vi } from 'vitest';
import { keptAnswers } from './keptAnswers';
import { defaultLimits } from './limits';
import { answer } from './outcome';

const answered = (message = '') => ({
  payload: 'digest',
  outcome: answer({ code: '0', message, data: { amount: '1500000.50' } }),
});
afterEach(() => void vi.useRealTimers());

test('an answer comes back as it was kept', () => {
  const answers = keptAnswers(defaultLimits);
  const { payload, outcome } = answered('"Berhasil"\n\\ 已付款 \ud83d');
  const kept = { payload, outcome: { ...outcome, status: 502, cookies: ['lender_a=1'] } };
  answers.keep('a', kept);
  expect(answers.get('a')).toEqual(kept);
  expect(answers.get('b')).toBeUndefined();
});

test('an answer is kept for a day', () => {
  vi.useFakeTimers();
  const answers = keptAnswers(defaultLimits);
  answers.keep('a', answered());
  vi.advanceTimersByTime(defaultLimits.keyLifeMs - 1);
  answers.keep('b', answered());
  expect(answers.get('a')).toBeDefined();
  vi.advanceTimersByTime(1);
  expect(answers.get('a')).toBeUndefined();
  expect(answers.get('b')).toBeDefined();
});

test.each([{ keys: 2 }, { keyBytes: 2500 }])('past %o the oldest answers go first', (limit) => {
  const answers = keptAnswers({ ...defaultLimits, ...limit });
  const ids = ['a', 'b', 'c', 'd'];
  for (const id of ids) answers.keep(id, answered('x'.repeat(1000)));
  expect(ids.filter((id) => answers.get(id))).toEqual(['c', 'd']);
});
