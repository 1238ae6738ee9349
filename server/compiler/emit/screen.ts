import {
  heldRead,
  optionalWords,
  wordNames,
  type CompiledNode,
  type CompiledParam,
  type CompiledScreen,
  type Words,
} from '../../../schemas/messages/compiled';
import type { ScreenFile } from '../../../schemas/files/screen';
import { launchNames } from '../../../schemas/values/launch';
import { mapValues, own } from '../../../schemas/values';
import { locate, locateKey } from '../../base/json/places';
import { isLint, type Report } from '../../base/json/problems';
import { applyVariant } from '../applyVariant';
import { checkInputs } from '../checks/checkInputs';
import { checkTitle } from '../checks/checkWords';
import { reportShown } from '../checks/ifShown';
import { objectsIn } from '../objectsIn';
import { declaredType } from '../types/declaredType';
import { anyType, type Type } from '../types/types';
import { compileConsents } from './acceptance';
import { fail, failUnknown, withLocals, type Context, type CompileTarget } from './context';
import { declare } from './declarations';
import { compileFields, formPieces } from './fields';
import { compileHeldRead } from './locks';
import { compileNodes } from './nodes';
import { needTimeZone, listPieces } from './pieces';
import { compileReads, namesRead } from './reads';
import { compileValidations } from './rules';
import { compileChain } from './steps';
import { findText, listFallbackChain, getWording } from './texts';
import { compileFixedText, compileValue } from './values';

function compileParams(context: Context): Record<string, CompiledParam> {
  const { params = {} } = context.screen;
  return mapValues(params, (param, name) => {
    if (launchNames.some((taken) => taken === name))
      fail(context, locateKey(params, name), 'duplicate-name', `"${name}" is a launch parameter.`);
    if (!param.required) return { type: param.type };
    const refusal = param.message
      ? compileFixedText(param, 'message', context)
      : findText('system.badAddress', locate(param), context);
    return { type: param.type, refusal: refusal || name };
  });
}

function compileKeep(context: Context, names: string[]): string[] {
  const { keep = [] } = context.screen;
  keep.forEach(
    (name, index) =>
      names.includes(name) || failUnknown(context, locate(keep, index), 'state or field', name, names),
  );
  return keep;
}

function compileWords(target: CompileTarget): Words {
  const place = locate(target.project.app, 'languages');
  const findWord = (word: string): string => findText(`system.${word}`, place, target) ?? '';
  const has = (word: string): boolean => !!getWording(`system.${word}`, target);
  for (const word of Object.keys(optionalWords)) target.used.add(`text:system.${word}`);
  return {
    ...Object.fromEntries(wordNames.map((word) => [word, findWord(word)])),
    ...mapValues(optionalWords, (otherwise, word) =>
      findWord([word, otherwise].find(has) ?? 'outcomeUnknown'),
    ),
  } as Words;
}

/** The panel can only lead away, so that no edit to it can pay again or trap the borrower. */
function compileInDoubt(context: Context): CompiledNode[] {
  const nodes = compileNodes(context.screen.inDoubt, context);
  const parts = objectsIn(nodes);
  const place = locate(context.screen, 'inDoubt');
  if (parts.some((step) => step.do === 'call'))
    fail(context, place, 'bad-value', '"inDoubt" only words the lock, so it cannot call the lender.');
  else if (!parts.some((part) => 'href' in part))
    fail(
      context,
      place,
      'missing-property',
      '"inDoubt" needs a link to where the borrower can see what happened.',
    );
  return nodes;
}

/** A named action that nothing runs is still checked. */
function checkNamedActions(context: Context): void {
  for (const [name, { params = {}, steps }] of Object.entries(context.screen.actions ?? {})) {
    const locals = Object.entries(params).map(([parameter, declaration]): [string, Type] => {
      const type = declaredType(declaration, 'type', context.report);
      // Which text it is depends on the caller, and is checked there.
      return [parameter, type.kind === 'text' ? { kind: 'text', options: [] } : type];
    });
    compileChain(steps, withLocals({ ...context, expanding: [`action:${name}`] }, ...locals));
  }
}

/** Such a file has its own report. */
function usesBrokenFile(target: CompileTarget): boolean {
  const { texts, fragments } = target.project;
  return (
    listFallbackChain(target).some((language) => !texts.get(language)) ||
    [...fragments].some(([name, fragment]) => !fragment && target.used.has(`fragment:${name}`))
  );
}

/** One screen for one market and language, with the marks that `stripMarks` takes off for borrowers. */
export function compileScreen(name: string, file: ScreenFile, target: CompileTarget): CompiledScreen {
  const { app } = target.project;
  let hasError = false;
  const report: Report = (place, code, message) => {
    hasError ||= !isLint({ code });
    target.report(place, code, message);
  };
  const declarations = declare(file, { ...target, report });
  const { context, state, computed } = declarations;
  const { screen } = context;
  // The skeleton and the failure panel belong to no screen, so they see only `page`.
  const appContext: Context = {
    ...context,
    namespaces: context.namespaces.page ? { page: context.namespaces.page } : {},
  };
  checkNamedActions(context);

  const sections = compileNodes(
    applyVariant(screen.sections, own(screen.variants, target.marketId) ?? [], report),
    context,
  );
  const [loading, failed] = [
    compileNodes(app.loading, appContext),
    screen.failed ? compileNodes(screen.failed, context) : compileNodes(app.failed, appContext),
  ];
  const awaited = (screen.onLoad ?? []).filter((step) => step.when === undefined && !step.background);
  const parts = {
    name,
    title: compileFixedText(screen, 'title', context),
    params: compileParams(context),
    stored: Object.keys(screen.stored ?? {}),
    reads: compileReads(declarations),
    state,
    computed,
    validations: compileValidations(context),
    onLoad: compileChain(screen.onLoad, context),
    awaits: awaited.flatMap(({ into }) => (typeof into === 'string' ? [into] : [])),
    onEnter: compileChain(screen.onEnter, context),
    onLeave: compileChain(screen.onLeave, context),
    sections,
    loading,
    failed,
    ...(screen.inDoubt && { inDoubt: compileInDoubt(context) }),
    ...(screen.draftFor !== undefined && {
      draftFor: compileValue(screen, 'draftFor', anyType, context).code,
    }),
    words: compileWords(target),
    keep: compileKeep(context, Object.keys(state)),
  };
  const pieces = [...listPieces(parts, target.vocabulary.widgets), ...formPieces(context, parts.reads)];
  const readsToday = namesRead(parts).includes('page.today');
  if (readsToday) needTimeZone(locate(screen), target);
  const locale = { ...target.locale, ...(!pieces.includes('calendar') && { calendar: undefined }) };
  const compiled: CompiledScreen = {
    ...parts,
    fields: compileFields(context, sections),
    ...(parts.inDoubt && { reads: { ...parts.reads, [heldRead]: compileHeldRead(parts.reads, context) } }),
    ...compileConsents(context),
    ...(readsToday && { readsToday }),
    pieces,
    locale,
  };
  // After an error, what is missing from the screen would only echo it.
  if (!hasError && !usesBrokenFile(target))
    for (const check of [checkInputs, checkTitle, reportShown]) check(compiled, context);
  return compiled;
}
