import { about, boolean, choiceOf, integer, list, object, text } from '../values';
import { anyObject, anything, chain, mapOf, namedMapOf, nodes, typeSpec, type FileOf } from './shapes';

const condition = about(anything, 'An expression that is true or false.');
const parameters = namedMapOf(
  object({ type: typeSpec, description: text, default: about(anything, 'Makes it optional.') }, ['type']),
);

const param = object(
  {
    type: choiceOf('id', 'integer', 'money', 'text'),
    description: text,
    required: about(boolean, 'If it is missing or malformed, the screen shows an error and calls nothing.'),
    message: about(text, 'That error.'),
  },
  ['type'],
);

const read = object(
  {
    endpoint: about(text, 'The name of an endpoint that only reads.'),
    with: about(anyObject, 'The payload.'),
    when: condition,
    optional: about(boolean, 'The screen opens even if this read fails.'),
    fallbackMessage: about(text, "Shown when a failure comes without the lender's own message."),
  },
  ['endpoint'],
);

const fieldValidation = object(
  {
    rule: choiceOf('required', 'minLength', 'phone'),
    value: about(integer, 'The length, for minLength.'),
    message: text,
  },
  ['rule', 'message'],
);

const field = object(
  {
    type: typeSpec,
    description: text,
    initial: about(anything, 'Its value until the borrower changes it.'),
    maxLength: about({ ...integer, minimum: 1 }, 'In characters; more is ignored.'),
    mask: about(
      choiceOf('digits', 'bankCard', 'phone', 'amount'),
      'The field holds the value without spaces.',
    ),
    keepAs: about(text, 'A `stored` value that keeps this field as a draft.'),
    consent: about(boolean, 'Marks a box by which the borrower agrees to something.'),
    validations: list(fieldValidation),
  },
  ['type'],
);

const place = {
  before: about(text, 'The id of the node to go before.'),
  after: about(text, 'The id of the node to go after.'),
  into: about(text, 'The id of the node whose last child it becomes.'),
} as const;

const patch = object({
  change: about(text, 'The id of a node to change.'),
  set: about(anyObject, 'Its new properties; null removes one.'),
  remove: about(text, 'The id of a node to remove.'),
  move: about(text, 'The id of a node to move.'),
  insert: about({ ...anyObject, holds: 'node' }, 'A new node.'),
  ...place,
});

export const screenSchema = object(
  {
    title: about(text, "The page's title."),
    description: about(text, 'A note for whoever edits this screen.'),
    public: about(boolean, 'Opens without a token.'),
    defaultMarket: about(text, 'The market when the address names none.'),
    params: about(namedMapOf(param), 'What the screen reads from its address.'),
    stored: about(
      namedMapOf(object({ type: typeSpec, description: text }, ['type'])),
      'What it keeps on the phone.',
    ),
    data: about(namedMapOf(read), 'What it asks the lender before it shows.'),
    fields: about(namedMapOf(field), 'What the borrower enters.'),
    state: about(
      namedMapOf({
        ...anything,
        if: anyObject,
        then: object({ type: typeSpec, description: text, initial: anything }, ['type']),
      }),
      'What it remembers while open: a first value, or { "type", "initial" }.',
    ),
    computed: about(namedMapOf(anything), 'Named expressions.'),
    validations: about(
      list(object({ check: condition, message: text }, ['check', 'message'])),
      "Checked by `validate`, after the fields' own.",
    ),
    actions: about(
      mapOf(object({ description: text, params: parameters, steps: chain }, ['steps'])),
      'Named chains, for `run`.',
    ),
    onLoad: about(chain, 'Runs on the phone once the reads are in, and not again on coming back.'),
    onEnter: about(chain, 'Like onLoad, but runs each time: after a reload or on coming back too.'),
    onLeave: about(chain, 'Runs when the borrower leaves.'),
    sections: about(nodes, 'What the screen shows.'),
    variants: about(mapOf(list(patch)), 'Differences by market, as changes to nodes by id.'),
  },
  ['title', 'sections'],
);

export const fragmentSchema = object(
  {
    description: text,
    params: about(parameters, 'What its user passes in `with`; read here by name.'),
    sections: about(nodes, 'Its nodes. A `slot` widget stands for the children of its user.'),
  },
  ['sections'],
);

export type ScreenFile = FileOf<typeof screenSchema>;
export type FragmentFile = FileOf<typeof fragmentSchema>;
export type ReadFile = FileOf<typeof read>;
export type FieldFile = FileOf<typeof field>;
export type Parameters = FileOf<typeof parameters>;
