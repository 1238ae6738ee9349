import {
  wordNames,
  type CompiledParam,
  type CompiledScreen,
  type CompiledValidation,
  type Expression,
  type Words,
} from '../../../schemas/compiled';
import type { FieldFile, ScreenFile } from '../../../schemas/files/screen';
import { launchNames } from '../../../schemas/launch';
import { mapValues, own } from '../../../schemas/values';
import { placeOf, placeOfKey } from '../../json/places';
import { applyVariant } from '../applyVariant';
import { declaredType } from '../types/declaredType';
import { booleanType, textType, type Type } from '../types/types';
import { fail, withLocals, type Context, type Edition } from './context';
import { declare } from './declarations';
import { compileNodes, usesExtras } from './nodes';
import { compileReads } from './reads';
import { compileChain } from './steps';
import { findText } from './texts';
import { compileFixedText, compileValue } from './values';

type Rule = NonNullable<FieldFile['validations']>[number];

function ruleCheck(rule: Rule, name: string, context: Context): Expression {
  const { code, type } = context.namespaces.fields?.resolve(name) ?? { code: null, type: textType };
  if (rule.rule === 'phone') return ['call', 'isPhone', code];
  if (rule.rule === 'required') return type.kind === 'boolean' ? code : ['!', ['call', 'isEmpty', code]];
  if (rule.value === undefined) fail(context, placeOf(rule), 'missing-property', 'minLength needs "value".');
  return ['>=', ['call', 'length', code], rule.value ?? 0];
}

function compileValidations(context: Context): CompiledValidation[] {
  const { fields = {}, validations = [] } = context.screen;
  const messageOf = (rule: object): Expression => compileValue(rule, 'message', textType, context).code;
  return [
    ...Object.entries(fields).flatMap(([field, { validations: rules = [] }]) =>
      rules.map((rule) => ({ field, passes: ruleCheck(rule, field, context), message: messageOf(rule) })),
    ),
    ...validations.map((rule) => ({
      passes: compileValue(rule, 'check', booleanType, context).code,
      message: messageOf(rule),
    })),
  ];
}

function compileParams(context: Context): Record<string, CompiledParam> {
  const { params = {} } = context.screen;
  return mapValues(params, (param, name) => {
    if (launchNames.some((taken) => taken === name))
      fail(context, placeOfKey(params, name), 'duplicate-name', `"${name}" is a launch parameter.`);
    if (!param.required) return { type: param.type };
    const refusal = param.message
      ? compileFixedText(param, 'message', context)
      : findText('system.badAddress', placeOf(param), context);
    return { type: param.type, refusal: refusal || name };
  });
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

/** One screen for one market and language. */
export function compileScreen(name: string, screen: ScreenFile, edition: Edition): CompiledScreen {
  const { app } = edition.project;
  const declarations = declare(screen, edition);
  const { context, state, computed } = declarations;
  // The skeleton and the failure panel belong to no screen, so they see only `page`.
  const appContext: Context = {
    ...context,
    namespaces: context.namespaces.page ? { page: context.namespaces.page } : {},
  };
  checkNamedActions(context);

  const sections = compileNodes(
    applyVariant(screen.sections, own(screen.variants, edition.marketId) ?? [], edition.report),
    context,
  );
  const [loading, failed] = [compileNodes(app.loading, appContext), compileNodes(app.failed, appContext)];
  const awaited = (screen.onLoad ?? []).filter((step) => step.when === undefined && !step.background);
  return {
    name,
    title: compileFixedText(screen, 'title', context),
    needsExtras: usesExtras([...sections, ...loading, ...failed], edition.vocabulary.widgets),
    params: compileParams(context),
    stored: Object.keys(screen.stored ?? {}),
    reads: compileReads(declarations),
    state,
    fields: mapValues(screen.fields ?? {}, ({ maxLength, mask, keepAs }) => ({
      ...(maxLength && { maxLength }),
      ...(mask && { mask }),
      ...(keepAs && { keepAs }),
    })),
    computed,
    validations: compileValidations(context),
    onLoad: compileChain(screen.onLoad, context),
    awaits: awaited.flatMap(({ into }) => (typeof into === 'string' ? [into] : [])),
    onEnter: compileChain(screen.onEnter, context),
    onLeave: compileChain(screen.onLeave, context),
    sections,
    loading,
    failed,
    locale: edition.locale,
    words: Object.fromEntries(
      wordNames.map((word) => [word, findText(`system.${word}`, placeOf(app, 'languages'), edition) ?? '']),
    ) as Words,
  };
}
