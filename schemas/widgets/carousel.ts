import { object } from '../values';
import type { WidgetDefinition } from './definition';

export const carousel = {
  description: '',
  extra: true,
  props: object({}),
} as const satisfies WidgetDefinition;
