import type { AnyNode } from 'acorn';
import { evaluate } from '../../../client/engine/evaluate';
import type { FindFunction } from '../../../client/engine/functions';
import type { Expression, Locale, Step } from '../../../schemas/messages/compiled';
import type { MarketFile } from '../../../schemas/files/market';
import type { ScreenFile } from '../../../schemas/files/screen';
import type { Written } from '../../../schemas/files/shapes';
import type { Json } from '../../../schemas/values';
import type { Vocabulary } from '../../../schemas/endpoints/vocabulary';
import type { Place } from '../../base/json/places';
import { suggest, type ProblemCode, type Report } from '../../base/json/problems';
import type { Project } from '../read/readProject';
import { anyType, type Type } from '../types/types';

export interface Typed {
  code: Expression;
  type: Type;
}

/** One market in one language: what a screen is compiled for. */
export interface CompileTarget {
  project: Project;
  vocabulary: Vocabulary;
  report: Report;
  /** What is looked up, as `<kind>:<name>`: for the cache, and for warnings about what nothing uses. */
  used: Set<string>;
  /** The action that each compiled step came from. */
  origins: WeakMap<Step, Written>;
  marketId: string;
  market: MarketFile;
  language: string;
  locale: Locale;
  /** Hears what each node can see. */
  onNode?: (written: Written, context: Context) => void;
  /** `market`, as expressions read it. */
  marketValue: Typed;
  findFunction: FindFunction;
}

/** The members of `params`, `data`, `state` and the like. */
export interface Namespace {
  names: string[];
  resolve(name: string): Typed;
}

/** What an expression can see at one place in a screen. */
export interface Context extends CompileTarget {
  screen: ScreenFile;
  namespaces: Record<string, Namespace>;
  locals: Readonly<Record<string, Typed>>;
  /** How many locals exist at run time here, named or not. */
  depth: number;
  /** Fragments and named actions being expanded, outermost first. */
  expanding: readonly string[];
  /** Where this node, and the uses of fragments around it, were written. */
  origin?: string;
  inAction: boolean;
  /** What the whole screen has come to so far. */
  tally: {
    pieces: number;
    inputs: Set<string>;
    locks: Map<string, Expression>;
    ifShown: Map<Expression, Parameters<Report>>;
  };
}

/** The context inside one `{{ }}`. */
export interface SyntaxContext extends Context {
  placeAt(offset: number): Place;
  compileArgument(syntax: AnyNode, wanted: Type): Typed;
}

export const invalid: Typed = { code: null, type: anyType };

export function fail(context: CompileTarget, place: Place, code: ProblemCode, message: string): Typed {
  context.report(place, code, message);
  return invalid;
}

export function failUnknown(
  context: CompileTarget,
  place: Place,
  kind: string,
  name: string,
  known: Iterable<string>,
): Typed {
  return fail(context, place, 'unknown-reference', `There is no ${kind} "${name}".${suggest(name, known)}`);
}

/** A context with more run-time locals. One without a name only takes its slot. */
export function withLocals(context: Context, ...added: [name: string | undefined, type: Type][]): Context {
  const locals = { ...context.locals };
  for (const [index, [name, type]] of added.entries())
    if (name) locals[name] = { code: ['local', context.depth + index], type };
  return { ...context, locals, depth: context.depth + added.length };
}

const maxPieces = 50_000;

/** Counts what a screen expands to. False, with one report, once that is past the limit. */
export function spend(context: Context, place: Place, pieces: number): boolean {
  const wasWithin = context.tally.pieces <= maxPieces;
  context.tally.pieces += pieces;
  const isWithin = context.tally.pieces <= maxPieces;
  if (wasWithin && !isWithin) {
    context.report(
      place,
      'too-large',
      `With its fragments and actions, the screen grows past ${maxPieces} pieces.`,
    );
  }
  return isWithin;
}

export const isConstant = (code: Expression): boolean => !Array.isArray(code) || code[0] === 'const';
export const constant = (value: Json): Expression =>
  value !== null && typeof value === 'object' ? ['const', value] : value;
export const constantValue = (code: Expression): Json =>
  !Array.isArray(code) ? code : code[0] === 'const' ? code[1] : null;

/** The members of a compiled object, such as a node's props or a step's arguments. */
export const getMembers = (code: unknown): Record<string, Expression> =>
  Array.isArray(code) && (code[0] === 'object' || code[0] === 'const')
    ? (code[1] as Record<string, Expression>)
    : {};

/** Works out on the server whatever has only constants in it, so the phone gets the result. */
export function fold(context: CompileTarget, code: Expression, operands: Expression[]): Expression {
  if (!operands.every(isConstant)) return code;
  return constant(evaluate(code, { read: () => null, locals: [], findFunction: context.findFunction }));
}
