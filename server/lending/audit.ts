import type { CompiledScreen, Step } from '../../schemas/compiled';
import type { MarketFile } from '../../schemas/files/market';
import type { Written } from '../../schemas/files/shapes';
import type { LendingCode } from '../../schemas/lendingRules';
import type { Project } from '../compiler/read/readProject';
import type { Place } from '../json/places';

/** One market of a configuration that compiles, as a lending rule sees it. */
export interface Audit {
  project: Project;
  market: MarketFile;
  /** In the market's own language. */
  screens: Map<string, CompiledScreen>;
  /** The action that each compiled step came from. */
  origins: WeakMap<Step, Written>;
  /** The profile's path table, if there is a profile. */
  paths: Readonly<Record<string, string>>;
  /** `message` says what is wrong, and the edit that clears it. */
  find(code: LendingCode, place: Place, message: string): void;
}
