import { atom, createStore, type Atom, type Getter, type PrimitiveAtom } from 'jotai';
import type { Expression, Page, Root } from '../../schemas/compiled';
import { own, type Json, type JsonObject } from '../../schemas/values';
import { evaluate } from './evaluate';
import { createFunctions } from './functions';
import type { Host } from './host';

/** One open screen's values. Each is an atom of its own, so a change redraws only what reads it. */
export interface ScreenState {
  page: Page;
  host: Host;
  store: ReturnType<typeof createStore>;
  /** Set when the borrower leaves: chains and timers stop at their next step. */
  hasLeft: boolean;
  /** Evaluates once or, given an atom's getter, with its dependencies tracked. */
  evaluate(expression: Expression, locals?: readonly Json[], get?: Getter): Json;
  set(root: Root, name: string, value: Json): void;
  /** Everything written under one root. */
  written(root: Root): JsonObject;
}

interface Cell {
  written: PrimitiveAtom<Json | undefined>;
  current: Atom<Json>;
}

export function createScreenState(page: Page, host: Host): ScreenState {
  const { screen } = page;
  const store = createStore();
  const functions = createFunctions(screen.locale, { ...page, ownHost: host.ownHost });
  const cells = new Map<string, Cell>();

  // Until something is written, a value follows its initial expression, and so the data behind that.
  function initial(root: Root, name: string, get: Getter): Json {
    if (root === 'params' || root === 'launch') return own<Json>(page[root], name) ?? null;
    if (root === 'state' || root === 'computed') return state.evaluate(screen[root][name] ?? null, [], get);
    return null;
  }

  function cell(root: Root, name: string): Cell {
    let found = cells.get(`${root}.${name}`);
    if (!found) {
      const written = atom<Json | undefined>(undefined);
      const current = atom((get) => {
        const value = get(written);
        return value === undefined ? initial(root, name, get) : value;
      });
      cells.set(`${root}.${name}`, (found = { written, current }));
    }
    return found;
  }

  const state: ScreenState = {
    page,
    host,
    store,
    hasLeft: false,
    evaluate: (expression, locals = [], get = store.get) =>
      evaluate(expression, { locals, functions, read: (root, name) => get(cell(root, name).current) }),
    set: (root, name, value) => store.set(cell(root, name).written, value),
    written(root) {
      const values: JsonObject = {};
      cells.forEach(({ written }, key) => {
        const value = store.get(written);
        if (key.startsWith(`${root}.`) && value !== undefined) values[key.slice(root.length + 1)] = value;
      });
      return values;
    },
  };
  state.set('page', 'title', screen.title);
  state.set('page', 'hasToken', !!page.launch.token);
  return state;
}

export function setStored(state: ScreenState, name: string, value: Json): void {
  state.set('stored', name, value);
  state.host.device?.save(name, value);
}

/** Sets a state or a field; a field's draft follows, and its error mark goes. */
export function setValue(state: ScreenState, name: string, value: Json): void {
  state.set('state', name, value);
  const field = own(state.page.screen.fields, name);
  if (field) state.set('page', 'invalidField', null);
  if (field?.keepAs) setStored(state, field.keepAs, value);
}
