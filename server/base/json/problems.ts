import { distance } from 'fastest-levenshtein';
import { lendingRules, type LendingCode } from '../../../schemas/files/lendingRules';
import { LayarError } from '../errors';
import { lineAndColumn, type Place } from './places';

/** Errors that fail `layar check` and refuse a new edit, but never stop what is already stored from serving. */
const lintCodes = {
  'stray-brace': 'A brace that nothing fills, so that borrowers would see it.',
  'blank-label': 'A button, an input or a page title without words.',
  'bad-detail': "A market's name, telephone number, e-mail address or range that makes no sense.",
  'bad-image': 'An image that is cut short or not well-formed.',
  'no-input': 'A call or a rule needs a field whose input can never show.',
  'dead-link': 'A link that is empty, is no address, or leads to no page.',
  'moved-route': 'A live address that would stop working, though its screen is still there.',
  'low-contrast': 'A colour that is hard to read on its ground.',
  'dropped-param': 'A link gives its screen nothing to tell which loan or item is meant.',
  'stray-space': 'A name in the profile with spaces around it.',
} as const;

export const isLint = ({ code }: { code: string }): boolean => code in lintCodes;
export const stopsServing = (problem: Problem): boolean => problem.severity === 'error' && !isLint(problem);

type Described = Pick<Problem, 'file' | 'message'> & { code: string };

/** Lines move with every edit, so they do not count. */
export const isAmong = (problems: Described[], { file, code, message }: Described): boolean =>
  problems.some((other) => other.file === file && other.code === code && other.message === message);

/** Every code that a problem in an edited file can have. They never change their meaning. */
export const problemCodes = {
  'bad-encoding': 'The file is neither UTF-8 nor UTF-16.',
  'bad-json': 'The file is not well-formed JSON. Comments and trailing commas are allowed.',
  'duplicate-key': 'One object has the same key twice.',
  'too-large': 'A file, a nesting or an expansion is past its limit.',
  'bad-file': 'A file is missing, unreadable, or a link that leaves the folder.',
  'unknown-property': 'A property that does not exist there.',
  'missing-property': 'A required property, parameter, payload field or placeholder is missing.',
  'bad-value': 'A value of the wrong kind, or not one of those allowed.',
  'bad-expression': 'An expression that does not parse, or uses syntax outside the subset.',
  'unknown-name': 'A name that is not in scope, or a field that the data does not have.',
  'wrong-type': 'A value whose type does not fit where it is used.',
  'bad-call': 'A function called with the wrong number of arguments, or in the wrong place.',
  'unknown-reference':
    'A widget, action, endpoint, screen, fragment, text, asset, icon or node id that does not exist.',
  'duplicate-name': 'Two things with one name.',
  'write-as-data': "An endpoint that writes, used as a screen's `data`.",
  cycle: 'Something that depends on itself.',
  'shadowed-route': 'A route that an earlier one hides.',
  ...lintCodes,
  'old-format': 'A warning: a screen with params in a folder that `layar upgrade` has yet to migrate.',
  unused:
    'A warning: a text, asset, fragment or document that nothing uses, or a variant for a market that is gone.',
} as const;

export type ProblemCode = keyof typeof problemCodes | LendingCode;

export interface Problem {
  file: string;
  line: number;
  column: number;
  code: ProblemCode;
  /** A finding is a lending rule's: it stops going live, but not serving. */
  severity: 'error' | 'warning' | 'finding';
  message: string;
  /** The line itself. */
  excerpt: string;
}

export type Report = (place: Place, code: ProblemCode, message: string) => void;

function findSeverity(code: ProblemCode): Problem['severity'] {
  if (code in lendingRules && code !== 'rating-altered') return 'finding';
  return code === 'unused' || code === 'old-format' ? 'warning' : 'error';
}

/** Collects problems. A file is compiled once a market and language, so the first message for a place stands. */
export function collectProblems(): { report: Report; problems: () => Problem[] } {
  const found = new Map<string, Problem>();
  return {
    report(place, code, message) {
      const key = `${place.source.path}:${place.offset}:${code}:${code === 'missing-property' || code === 'moved-route' || code in lendingRules ? message : ''}`;
      const severity = findSeverity(code);
      if (!found.has(key))
        found.set(key, { file: place.source.path, ...lineAndColumn(place), code, severity, message });
    },
    problems: () =>
      [...found.values()].toSorted(
        (a, b) => a.file.localeCompare(b.file) || a.line - b.line || a.column - b.column,
      ),
  };
}

/** Passes each report on, and lists it. */
export function watchReport(report: Report): { report: Report; reports: Parameters<Report>[] } {
  const reports: Parameters<Report>[] = [];
  return {
    report(...problem) {
      reports.push(problem);
      report(...problem);
    },
    reports,
  };
}

export function nearestName(name: string, known: Iterable<string>): string | undefined {
  const ranked = [...known].map((option) => ({
    option,
    edits: distance(name.toLowerCase(), option.toLowerCase()),
  }));
  const [best] = ranked.toSorted((a, b) => a.edits - b.edits);
  return best && best.edits <= Math.max(2, name.length / 3) ? best.option : undefined;
}

/** A sentence with the nearest right name, or with all of them if they are few. */
export function suggest(name: string, known: Iterable<string>): string {
  const options = [...known];
  const nearest = nearestName(name, options);
  if (nearest !== undefined) return ` Did you mean "${nearest}"?`;
  return options.length > 0 && options.length <= 12 ? ` Choose from: ${options.join(', ')}.` : '';
}

export function formatProblem({ file, line, column, code, severity, message, excerpt }: Problem): string {
  const start = Math.max(0, column - 70);
  const shown = excerpt.slice(start, start + 120).replaceAll('\t', ' ');
  const pointer =
    shown.trim() && severity === 'error' ? `\n    ${shown}\n    ${' '.repeat(column - 1 - start)}^` : '';
  return `${file}:${line}:${column} ${code} ${message}${pointer}`;
}

/** Problems name a file by its path inside its folder. This puts the folder, as its user named it, before that. */
export const inFolder = (folder: string, problems: Problem[]): Problem[] =>
  folder ? problems.map((problem) => ({ ...problem, file: `${folder}/${problem.file}` })) : problems;

/** Edited files that can't be used, with every reason. */
export class ProblemsError extends LayarError {
  constructor(readonly problems: Problem[]) {
    super(
      'problems',
      problems
        .filter(({ severity }) => severity === 'error')
        .map(formatProblem)
        .join('\n'),
    );
  }
}
