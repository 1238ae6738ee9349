import { expect, test } from 'vitest';
import type { JsonObject } from '../../../schemas/values';
import { LenderRefusal, type World } from './behaviour';
import { maxSignUps, promotionBehaviours } from './promotion';

function visitors() {
  let state: unknown;
  const world = {
    now: 0,
    codes: {},
    market: { words: {} },
    state: (create: () => unknown) => (state ??= create()),
  } as unknown as World;
  /** The lender's code for a call. */
  const call = (name: string, payload: JsonObject) => {
    try {
      promotionBehaviours[name]!({ payload }, world);
      return 0;
    } catch (error) {
      if (error instanceof LenderRefusal) return error.code;
      throw error;
    }
  };
  const begin = (sid: string, phone: string) => {
    call('get-captcha', { sid });
    const entry = { sid, phone, capcode: world.codes.captcha! };
    call('get-sms', entry);
    return { ...entry, smsCode: world.codes.signUpSms! };
  };
  return { world, call, begin };
}

test('visitors who share a borrower keep their own codes, each for one number and ten minutes', () => {
  const { world, call, begin } = visitors();
  const [first, second] = [begin('a', '9000000001'), begin('b', '9000000002')];
  expect(call('register', { ...first, phone: second.phone })).toBe(102);
  expect(call('register', first)).toBe(0);
  expect(call('register', first)).toBe(11);
  world.now += 601_000;
  expect(call('register', second)).toBe(102);
});

test('the oldest sign-up is forgotten beyond the limit', () => {
  const { call, begin } = visitors();
  const first = begin('first', '9000000001');
  for (let count = 0; count < maxSignUps; count++) call('get-sms', { sid: `s${count}` });
  expect(call('register', first)).toBe(-1);
});
