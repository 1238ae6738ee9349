import * as carousel from './carousel';
import * as content from './content';
import * as controls from './controls';
import type { WidgetDefinition } from './definition';
import * as feed from './feed';
import * as input from './input';
import * as keypad from './keypad';
import * as layout from './layout';
import * as photos from './photos';
import * as wide from './wide';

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
