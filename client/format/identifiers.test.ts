import { expect, test } from 'vitest';
import {
  fitsMask,
  isAadhaar,
  isCardNumber,
  isEmail,
  isName,
  isIfsc,
  isNik,
  isNpwp,
  isPan,
  isPinCode,
  isUpiId,
} from './identifiers';

const tests = { isAadhaar, isCardNumber, isEmail, isName, isIfsc, isNik, isNpwp, isPan, isPinCode, isUpiId };

test.each([
  ['isPan', ['ABCPE1234F', ' abcpe1234f '], ['ABCDE1234F', 'ABCPE12345', 'ABCPE1234']],
  ['isAadhaar', ['234123412346', '2341 2341 2346'], ['234123412347', '134123412346', '23412341234']],
  ['isName', ['Su', 'राम', '王芳'], ['1', '?', 'A.']],
  ['isCardNumber', ['4111 1111 1111 1111'], ['4111111111111112', '000000000000']],
  ['isIfsc', ['HDFC0000001', 'sbin0abc123'], ['HDFC1000001', 'HDF00000001']],
  ['isUpiId', ['98765.43210@okbank'], ['name@bank.example', 'name', '@bank']],
  ['isPinCode', ['400001', '400 001'], ['040001', '40001']],
  [
    'isEmail',
    ['a.b+c@mail.example'],
    ['a@mail', 'a b@mail.example', 'a..b@mail.example', 'a@b@mail.example'],
  ],
  [
    'isNik',
    ['3171010101900001', '3171017101900001'],
    ['3171013002900001', '0171010101900001', '3171010101900000'],
  ],
  [
    'isNpwp',
    ['01.312.166.0-091.000', '0013121660091000', '3171010101900001'],
    ['01.312.166.1-091.000', '000000000000000'],
  ],
] as const)('%s', (name, good, bad) => {
  expect(good.filter((value) => !tests[name](value))).toEqual([]);
  expect(bad.filter((value) => tests[name](value))).toEqual([]);
});

test("Aadhaar's check digit catches every wrong digit and every swap of neighbours", () => {
  const digits = '234123412346'.split('');
  const wrong = digits.flatMap((digit, at) => [
    ...'0123456789'
      .split('')
      .filter((other) => other !== digit)
      .map((other) => digits.with(at, other)),
    ...(at > 0 ? [digits.with(at, digits[at - 1]!).with(at - 1, digit)] : []),
  ]);
  expect(wrong.filter((one) => isAadhaar(one.join('')))).toEqual([]);
});

test('a mask', () => {
  expect(['AB-12x', 'ab-129', 'AB 12x', 'A1-12x', 'AB-12'].map((value) => fitsMask(value, 'AA-99*'))).toEqual(
    [true, true, false, false, false],
  );
});
