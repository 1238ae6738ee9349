import { about, choiceOf, type ValueSchema } from '../values';

export interface EventDefinition {
  readonly description: string;
  /** What the chain can read as `event`. */
  readonly value?: ValueSchema;
}

export interface WidgetDefinition {
  readonly description: string;
  readonly props: ValueSchema;
  /** Takes `onTap` or `link`. */
  readonly tappable?: true;
  readonly events?: Readonly<Record<string, EventDefinition>>;
  /** Takes `children`. */
  readonly container?: true;
  /** Takes `field`, of one of these types. */
  readonly field?: readonly ('boolean' | 'id' | 'integer' | 'text')[];
  /** Ships in the second bundle, which only screens that use such a widget download. */
  readonly extra?: true;
}

export const tone = about(
  choiceOf('normal', 'muted', 'accent', 'positive', 'warning', 'danger'),
  'A colour of the theme.',
);
