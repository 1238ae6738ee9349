// What the compiler emits and the phone runs: one screen, for one market and language.
import type { BridgeMessage } from '../language/bridge';
import type { Envelope } from '../values/envelope';
import type { Launch, LaunchKeys } from '../values/launch';
import type { Json, JsonObject } from '../values';

export type Root = 'params' | 'data' | 'state' | 'computed' | 'stored' | 'launch' | 'page';
export type BinaryOperator =
  '==' | '!=' | '<' | '<=' | '>' | '>=' | '+' | '-' | '*' | '%' | '&&' | '||' | '??';

/** A scalar stands for itself; everything else is `[operation, ...operands]`. */
export type Expression =
  | string
  | number
  | boolean
  | null
  | ['const', Json]
  | ['get', Root, string]
  | ['local', number]
  | ['.', Expression, Expression]
  | ['list', ...Expression[]]
  | ['object', Record<string, Expression>]
  | ['text', ...Expression[]]
  | ['call', string, ...Expression[]]
  | ['!', Expression]
  | ['?', Expression, Expression, Expression]
  | [BinaryOperator, Expression, Expression];

export interface Step {
  do: string;
  when?: Expression;
  /** Evaluates to the action's arguments, just before it runs. */
  args: Expression;
  /** Adds one local, such as `reply`, for the rest of the chain. */
  provides?: true;
  /** Nested chains by name: `yes` and `no`, `body`, `failure`, `code:<code>`. */
  branches?: Record<string, Step[]>;
}

export interface CompiledNode {
  widget: string;
  /** Evaluates to the widget's props. */
  props: Expression;
  when?: Expression;
  /** Repeats the node; the item and its index become the next two locals. */
  each?: Expression;
  field?: string;
  events?: Record<string, Step[]>;
  children?: CompiledNode[];
  /** Set on a control that works before React has come, and without an `id` on the nodes around it. */
  early?: { id?: number; disabled?: Expression };
  /** Only for the editor and the journeys: its id and the keys of its texts. A hidden node is then kept, with a false `when`. */
  names?: string[];
  /** Only in the editor's preview: `file:offset` a line, from its outermost container to itself. */
  origin?: string;
}

export interface CompiledRead {
  endpoint: string;
  payload: Expression;
  when?: Expression;
  /** Reads whose data this one's payload needs. */
  after?: string[];
  /** Depends on the phone's storage, so the server can't run it. */
  needsStorage?: true;
  /** The fields and states whose change runs it again. */
  follows?: string[];
  optional?: true;
  fallbackMessage?: string;
  repeat?: { ms: number; until: Expression };
}

export type Mask = 'digits' | 'bankCard' | 'phone' | 'amount' | 'identifier' | 'address';

export interface CompiledField {
  maxLength?: number;
  mask?: Mask;
  /** Part of the screen's own draft. */
  inDraft?: true;
  /** Its rules count only while a widget for it is shown. */
  hasInput?: true;
  isMoney?: true;
  /** Its length is checked, and never cut. */
  isIdentifier?: true;
  /** Typed text, whose long numbers stay out of a draft. */
  isFreeText?: true;
}

export interface CompiledValidation {
  field?: string;
  passes: Expression;
  message: Expression;
}

export type ScalarType = 'id' | 'integer' | 'money' | 'text';

export interface CompiledParam {
  type: ScalarType;
  /** Shown instead of the screen when the value is missing or malformed. Absent if optional. */
  refusal?: string;
}

export interface Currency {
  symbol: string;
  groupSeparator: string;
  decimalSeparator: string;
  grouping: 'thousands' | 'lakhs';
}

export interface PhoneRule {
  countryCode: string;
  /** What a national number starts with in place of the country code: `0` in Indonesia. */
  trunkPrefix: string;
  startsWith: string[];
  minLength: number;
  maxLength: number;
  stopsAtMaxLength?: boolean;
  groups: number[];
}

export interface Calendar {
  months: string[];
  /** Such as `{day} {month} {year}`. */
  pattern: string;
}

export interface Zone {
  timeZone?: string | undefined;
  timeZoneName?: string | undefined;
}

export interface Locale extends Zone {
  language: string;
  currency: Currency;
  phone: PhoneRule;
  /** Goes only to a screen that writes dates in words. */
  calendar?: Calendar | undefined;
}

/** The engine's own sentences: the `system` group of text/<language>.json. */
export const wordNames = [
  'loadFailed',
  'badReply',
  'outcomeUnknown',
  'tooLarge',
  'busy',
  'signedOut',
  'unsafeLink',
] as const;
/** A project without one of these makes do with the text beside it. */
export const optionalWords = {
  paymentHeld: 'outcomeUnknown',
  alreadyDone: 'outcomeUnknown',
  lenderDown: 'badReply',
  sendAgain: 'retry',
  changed: 'retry',
} as const;
export type Words = Record<(typeof wordNames)[number] | keyof typeof optionalWords, string>;

/** The read that a screen with `inDoubt` gets, which asks whether the server holds one of its calls. */
export const heldRead = '$held';

export interface CompiledScreen {
  name: string;
  title: string;
  /** The files of client/pieces/ that it needs. */
  pieces: string[];
  params: Record<string, CompiledParam>;
  stored: string[];
  reads: Record<string, CompiledRead>;
  /** First values of state and fields, which share one set of names. */
  state: Record<string, Expression>;
  fields: Record<string, CompiledField>;
  /** Those of them that are kept on the history entry. */
  keep: string[];
  computed: Record<string, Expression>;
  validations: CompiledValidation[];
  onLoad: Step[];
  /** Data that `onLoad` calls fetch; the screen shows its skeleton until they are in. */
  awaits: string[];
  onEnter: Step[];
  onLeave: Step[];
  sections: CompiledNode[];
  loading: CompiledNode[];
  failed: CompiledNode[];
  /** Shown in place of the sections while the outcome of a locked call is unknown. */
  inDoubt?: CompiledNode[];
  /** Set if a write from it is an acceptance: its consent fields. */
  consents?: string[];
  /** What its draft belongs to, if not to its params. */
  draftFor?: Expression;
  readsToday?: true;
  /** Set if it has early controls: the values that its drawing depends on. */
  drawnFrom?: Expression;
  locale: Locale;
  words: Words;
}

export interface BridgeConfig {
  names: Partial<Record<BridgeMessage, string>>;
  androidObject: string;
  destinations: Record<string, string>;
}

export interface PieceFiles {
  /** Its own file, then those that it imports. */
  scripts: string[];
  style?: string | undefined;
}

/** Everything needed to draw one page: embedded in its HTML, or fetched on in-app navigation. */
export interface Page {
  release: string;
  /** Identifies the scripts that this page needs. */
  build: string;
  pieces: PieceFiles[];
  /** Files that the next screen is likely to need. */
  ahead: string[];
  /** The server's clock, and the market's date by it. */
  now: number;
  today?: string | undefined;
  basePath: string;
  /** The release's routes, so that the phone knows which links stay in the app. */
  paths: string[];
  /** Those of them that stand in for the app's own pages in a browser. */
  places?: Partial<Record<'home' | 'account' | 'signIn', string | undefined>>;
  screen: CompiledScreen;
  /** The theme's CSS variables. A page with another theme needs a full load. */
  theme: string;
  params: JsonObject;
  /** With a session, it has no credentials. */
  launch: Launch;
  /** The id of the tab's session, which goes in every address. */
  session?: string | undefined;
  launchKeys: LaunchKeys;
  trustedHosts: string[];
  bridge: BridgeConfig;
  /** A fingerprint of the token that keeps borrowers' storage apart; empty without a token. */
  owner: string;
  /** Like `owner`, but the same after a refreshed token, where the app sends `userId`. */
  user: string;
  /** The address looks like one that the lender's app has opened. */
  inApp?: true | undefined;
  /** What only the server knows of `page`, where the screen reads it. */
  facts?: JsonObject | undefined;
  /** Answers to the reads that the server finished in time. */
  replies: Record<string, Envelope>;
  /** The call of `onLoad` that the server has made already, at the borrower's tap. */
  sent?: { into: string; payload: Json; reply: Envelope } | undefined;
  /** The server drew only the skeleton, although the reads may be in. */
  deferred?: true;
  /** Why the address can't open this screen. */
  refusal?: string;
  /** Why it can't be opened just now. The borrower may try again. */
  failure?: Envelope;
}
