// What a screen declares, and the names under which its expressions read it.
import type { Expression, Root } from '../../../schemas/messages/compiled';
import type { ScreenFile } from '../../../schemas/files/screen';
import { pageFacts } from '../../../schemas/language/pageFacts';
import { readableLaunchNames } from '../../../schemas/values/launch';
import { isObject, mapValues, own, type Json } from '../../../schemas/values';
import { locate, locateKey } from '../../base/json/places';
import { objectsIn } from '../objectsIn';
import { declaredType } from '../types/declaredType';
import { anyType, namedTypes, textType, typeOfSchema, widen, type Type } from '../types/types';
import { fail, invalid, type Context, type CompileTarget, type Namespace, type Typed } from './context';
import { screenEndpoints } from './endpoints';
import { withTidyValues } from './fields';
import { listFragments, withFragmentDeclarations } from './fragmentDeclarations';
import { compileValue } from './values';

export interface Declarations {
  context: Context;
  state: Record<string, Expression>;
  computed: Record<string, Expression>;
}

const emptyValues: Partial<Record<Type['kind'], Expression>> = {
  text: '',
  boolean: false,
  list: ['const', []],
};

function fixedNames(root: Root, types: Record<string, Type>): Namespace {
  return {
    names: Object.keys(types),
    resolve: (name) => ({ code: ['get', root, name], type: types[name] ?? anyType }),
  };
}

/** `data` holds the reads, and whatever a call keeps with `into`. */
function dataTypes(screen: ScreenFile, target: CompileTarget): Record<string, Type> {
  const endpoints = screenEndpoints(target.vocabulary);
  const sources = new Map<string, Json | undefined>(
    Object.entries(screen.data ?? {}).map(([name, read]) => [name, read.endpoint]),
  );
  for (const call of [screen, ...listFragments(screen, target)].flatMap(objectsIn)) {
    if (call.do === undefined || typeof call.into !== 'string') continue;
    const earlier = sources.get(call.into);
    const isKnown = (name: Json | undefined): boolean => typeof name === 'string' && !!own(endpoints, name);
    if (!isKnown(earlier)) sources.set(call.into, call.endpoint);
    else if (isKnown(call.endpoint) && earlier !== call.endpoint) {
      fail(
        target,
        locate(call, 'into'),
        'duplicate-name',
        `data.${call.into} already holds another endpoint's answer.`,
      );
    }
  }
  return mapValues(Object.fromEntries(sources), (name) =>
    typeOfSchema((typeof name === 'string' && own(endpoints, name)?.response) || {}),
  );
}

export function declare(file: ScreenFile, target: CompileTarget): Declarations {
  const screen = withFragmentDeclarations(file, target);
  const { report } = target;
  const [fields, state, computed] = [screen.fields ?? {}, screen.state ?? {}, screen.computed ?? {}];
  const storedTypes = mapValues(screen.stored ?? {}, (declaration) =>
    declaredType(declaration, 'type', report),
  );

  /** Names whose values are expressions that may use each other, so each is compiled when first needed. */
  function lazyNames(
    root: Root,
    holder: object,
    define: (name: string) => Typed,
  ): Namespace & { codes(): Record<string, Expression> } {
    const done = new Map<string, Typed | 'compiling'>();
    function compileDefinition(name: string): Typed {
      const known = done.get(name);
      if (known === 'compiling')
        return fail(target, locateKey(holder, name), 'cycle', `"${name}" depends on itself.`);
      if (known) return known;
      done.set(name, 'compiling');
      const definition =
        done.size > 1000 ? fail(target, locate(holder), 'too-large', 'More than 1000 names.') : define(name);
      done.set(name, definition);
      return definition;
    }
    const names = Object.keys(holder);
    return {
      names,
      resolve: (name) =>
        compileDefinition(name) === invalid
          ? invalid
          : { code: ['get', root, name], type: compileDefinition(name).type },
      codes: () => Object.fromEntries(names.map((name) => [name, compileDefinition(name).code])),
    };
  }

  function declared(declaration: { initial?: Json }): Typed {
    const type = declaredType(declaration, 'type', report);
    const isGiven = declaration.initial !== undefined;
    return {
      code: isGiven
        ? compileValue(declaration, 'initial', type, context).code
        : (emptyValues[type.kind] ?? null),
      type,
    };
  }

  const stateNames = lazyNames('state', state, (name) => {
    const written = state[name];
    if (isObject(written)) return declared(written);
    const { code, type } = compileValue(state, name, anyType, context);
    if (type.kind !== 'null' && !(type.kind === 'list' && type.item.kind === 'null'))
      return { code, type: widen(type) };
    return fail(
      target,
      locate(state, name),
      'wrong-type',
      'An empty first value says nothing of its type. Write { "type": … }.',
    );
  });
  const fieldNames = lazyNames('state', fields, (name) => {
    const field = fields[name] ?? { type: 'text' };
    const { code, type } = declared(field);
    if (own(state, name) !== undefined)
      fail(target, locateKey(fields, name), 'duplicate-name', `A state is called "${name}" too.`);
    return { code, type };
  });
  const computedNames = lazyNames('computed', computed, (name) =>
    compileValue(computed, name, anyType, context),
  );

  const context: Context = {
    ...target,
    screen,
    namespaces: {
      params: fixedNames(
        'params',
        mapValues(screen.params ?? {}, ({ type }) => namedTypes[type] ?? anyType),
      ),
      data: fixedNames('data', dataTypes(screen, target)),
      stored: fixedNames('stored', storedTypes),
      launch: fixedNames('launch', Object.fromEntries(readableLaunchNames.map((name) => [name, textType]))),
      page: fixedNames('page', mapValues(pageFacts, typeOfSchema)),
      state: stateNames,
      fields: withTidyValues(fieldNames, fields),
      computed: computedNames,
    },
    locals: {},
    depth: 0,
    expanding: [],
    inAction: false,
    tally: { pieces: 0, inputs: new Set(), locks: new Map(), ifShown: new Map() },
  };
  return {
    context,
    state: { ...stateNames.codes(), ...fieldNames.codes() },
    computed: computedNames.codes(),
  };
}
