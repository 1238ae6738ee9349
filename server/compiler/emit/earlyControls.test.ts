import { expect, test } from 'vitest';
import { shipped } from '../../../tests/support/sources';
import { stripMarks } from '../stripMarks';

test("the engine is inline for Confirm, and not for the offers that a loan's status only sometimes has", () => {
  const [market] = shipped.compile().release!.markets;
  const isInline = (name: string) =>
    !!stripMarks(market!.screens.get(market!.language)!.get(name)!).drawnFrom;
  expect(['loan-confirm', 'loan-details'].map(isInline)).toEqual([true, false]);
});
