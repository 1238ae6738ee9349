import * as content from './content';
import * as controls from './controls';
import type { WidgetDefinition } from './definition';
import * as feed from './feed';
import * as input from './input';
import * as photos from './photos';
import * as carousel from './carousel';
import * as keypad from './keypad';
import * as wide from './wide';
import * as layout from './layout';

export const widgets = {
  ...layout,
  ...content,
  ...controls,
  ...input,
  ...feed,
  ...wide,
  ...keypad,
  ...carousel,
  ...photos,
} satisfies Record<string, WidgetDefinition>;

export type WidgetName = keyof typeof widgets;
