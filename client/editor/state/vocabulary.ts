import { atom, getDefaultStore } from 'jotai';
import { asText, own, type Json } from '../../../schemas/values';
import type { Vocabulary } from '../../../schemas/vocabulary';
import type { WidgetDefinition } from '../../../schemas/widgets/definition';
import { ask } from '../api';

/** The project's endpoints and widgets, which only the server knows. */
export const vocabularyAtom = atom<Vocabulary>({ endpoints: {}, widgets: {} });

export async function loadVocabulary(): Promise<void> {
  getDefaultStore().set(vocabularyAtom, await ask<Vocabulary>('vocabulary'));
}

export function definitionOf(widget: Json | undefined): WidgetDefinition | undefined {
  return own(getDefaultStore().get(vocabularyAtom).widgets, asText(widget));
}
