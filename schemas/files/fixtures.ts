import { about, boolean, choiceOf, integer, list, money, object, text, type Json } from '../values';
import { currencySchema } from './market';
import { anyObject, anything, mapOf, type FileOf } from './shapes';

const count = { ...integer, minimum: 0 } as const;

/** An endpoint's data: under `all`, under a market's name, or both, with the market's laid over `all`. */
export const fixtureSchema = mapOf(anything);
export type Fixture = Record<string, Json>;

export const stateVerbs = ['add', 'update', 'remove', 'find', 'set'] as const;

/** Under a fixture's `state`. Each verb names another endpoint's answer, or a part of it: `mandate-list.items`. */
export const stateRuleSchema = object({
  add: about(text, 'Adds the payload to this list, as an item with a new id.'),
  update: about(text, "Lays the payload over this list's matching item."),
  remove: about(text, "Removes this list's matching item."),
  find: about(text, "Answers this list's matching item."),
  set: about(text, 'Lays the payload over this object.'),
  by: about(
    { type: ['string', 'object'], additionalProperties: text },
    'The field that matches an item, "id" by default; or { "<item\'s field>": "<payload\'s field>" }.',
  ),
  with: about(anyObject, 'More values for the item.'),
});
export type StateRule = FileOf<typeof stateRuleSchema>;

export const faultSchema = object(
  {
    kind: about(
      choiceOf('delay', 'hang', 'reset', 'html-502', 'commit-then-drop'),
      'commit-then-drop acts on the call, then drops the connection without a reply.',
    ),
    ms: about({ ...count, maximum: 120000 }, 'How long a delay is.'),
    times: about({ ...integer, minimum: 1 }, 'How many calls it hits. All of them by default.'),
  },
  ['kind'],
);
export type Fault = FileOf<typeof faultSchema>;

const reply = object({
  code: about({ type: ['string', 'integer'] }, 'A failure code: the call then changes nothing.'),
  status: about({ ...integer, minimum: 200, maximum: 599 }, 'The HTTP status.'),
  message: about(
    { type: ['string', 'object'], additionalProperties: text },
    'A text, or one for each market.',
  ),
  data: about(fixtureSchema, 'Laid over the usual data: under "all" or a market. A list replaces a list.'),
});

export const scenarioSchema = object(
  {
    description: text,
    loan: object({
      status: about(integer, 'Holds the loan in this status until something happens to it.'),
      ageDays: about(count, 'Days since it was paid out.'),
      paidPeriods: count,
    }),
    replies: about(mapOf(reply), 'By endpoint; "*" is every other one.'),
    faults: about(mapOf(faultSchema), 'By endpoint; "*" is every other one.'),
    sloppy: about(
      boolean,
      'Sends numbers as text, grouped amounts, "" for what is empty, and a byte order mark.',
    ),
    omitsBreakdown: about(boolean, 'Sends instalments without their optional `breakdown`.'),
    breaksContract: about(boolean, 'Its data is wrong on purpose, so it is not checked.'),
  },
  ['description'],
);

export type Scenario = FileOf<typeof scenarioSchema>;

const notice = object({ title: text, text }, ['title', 'text']);

export const marketFixtureSchema = object(
  {
    type: about(integer, 'The launch parameter `type` of this market.'),
    currency: about(currencySchema, 'How the lender writes an amount in a line of text.'),
    like: about(text, 'The market whose data fills the gaps in its own. The first one by default.'),
    loan: object(
      {
        orderId: text,
        periods: about(list(money), 'The amount of each instalment.'),
        periodDays: count,
        extensionDays: count,
        latePenalty: about(money, 'Charged once for a loan, on its first late instalment.'),
        lateCharges: list(object({ fromDay: count, percentPerDay: text }, ['fromDay', 'percentPerDay'])),
        prepaymentAfterDays: about(count, 'Days after payout before a loan may be repaid early.'),
        prepaymentAfterPercent: about(count, 'How much of the term must also have passed.'),
        ageDays: about(count, "How old a new token's loan is."),
        paidPeriods: count,
        reviewSeconds: count,
        payoutSeconds: count,
      },
      [
        'orderId',
        'periods',
        'periodDays',
        'extensionDays',
        'ageDays',
        'paidPeriods',
        'reviewSeconds',
        'payoutSeconds',
      ],
    ),
    sampleParams: about(mapOf(text), "Values for the screens' params, in the console's links."),
    notices: about(mapOf(notice), 'The banner by order status.'),
    words: about(mapOf(text), "The lender's other sentences, by name."),
    translations: about(mapOf(mapOf(text)), "Language → a text of this market's fixtures → its translation."),
  },
  ['type', 'loan', 'notices', 'words'],
);
export type MarketFixture = FileOf<typeof marketFixtureSchema>;

/** For a file that is laid over another, and so holds only what differs. */
export const partialMarketSchema = JSON.parse(JSON.stringify(marketFixtureSchema), (key, value: unknown) =>
  key === 'required' ? [] : value,
) as object;
export const partialScenarioSchema = { ...scenarioSchema, required: [] };
