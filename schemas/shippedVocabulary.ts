import { endpoints } from './endpoints';
import type { Vocabulary } from './vocabulary';
import { widgets } from './widgets';

/** What every project starts from. Only the code that loads a project may import it. */
export const shippedVocabulary: Vocabulary = { endpoints, widgets };
