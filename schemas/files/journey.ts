import { about, boolean, integer, list, object, text } from '../values';
import { anyObject, type FileOf } from './shapes';

const count = { ...integer, minimum: 0 } as const;
const perMarket = { type: ['string', 'object'], additionalProperties: text } as const;
const node = (description: string): typeof text =>
  about(text, `${description}, by its id or by the key of its text.`);

const step = object({
  tap: node('Taps a button, a link or a tick box'),
  tick: node('Ticks a box, unless it is ticked already or the screen has no such box'),
  pick: node('Picks an option of a list'),
  into: node('With `type` or `code`: the input'),
  nth: about(
    { ...integer, minimum: 1 },
    'Which of several such nodes, or which option. The first by default.',
  ),
  type: about(perMarket, 'Types this, or what it gives for the market.'),
  code: about(text, 'Types the code that the mock has sent under this label, as the console shows it.'),
  open: about(perMarket, 'Opens this address, as a link in a message would.'),
  back: about({ ...boolean, enum: [true] }, "The phone's Back."),
  advance: about(
    object({ days: count, seconds: count }),
    'Moves the clocks of the mock and the phone on, and comes back to the page.',
  ),
  payFromBank: about({ ...boolean, enum: [true] }, 'Pays the open bill, and waits 15 s.'),
  on: about(text, 'Expects this screen to be showing.'),
  see: node('Expects a node to be drawn'),
  shows: about(perMarket, 'Expects these words on the page, such as an amount.'),
  sent: about(text, 'Expects the lender to have got a call to this endpoint.'),
  with: about(anyObject, 'Values of the last such call. Each may be given by market.'),
  times: about(count, 'How many such calls. 1 by default.'),
  told: about(text, 'Expects the app to have got this bridge message.'),
});

export const stepVerbs = [
  'tap',
  'tick',
  'pick',
  'type',
  'code',
  'open',
  'back',
  'advance',
  'payFromBank',
  'on',
  'see',
  'shows',
  'sent',
  'told',
] as const;

export const journeySchema = object(
  {
    goal: about(text, 'Completes "a borrower could no longer …".'),
    scenario: about(text, "The mock's scenario."),
    open: about(
      { ...text, pattern: '^/', examples: ['/loanDetails?orderId=7'] },
      'The first address, without the launch parameters.',
    ),
    signedOut: about({ ...boolean, enum: [true] }, 'Opens in a browser without a token, and not in the app.'),
    needs: about(
      list(text),
      'Screens. A project that lacks one, and whose live release lacks it too, skips the journey.',
    ),
    markets: about(list(text), 'Every market by default.'),
    steps: { ...list(step), maxItems: 100 },
  },
  ['goal', 'open', 'steps'],
);

/** In place of a packaged journey of the same name. */
export const droppedJourneySchema = object({ drop: { ...boolean, enum: [true] } }, ['drop']);

export type Journey = FileOf<typeof journeySchema>;
export type JourneyStep = FileOf<typeof step>;
