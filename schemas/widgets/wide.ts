import { object } from '../values';
import type { WidgetDefinition } from './definition';

export const wide = { description: '', extra: true, props: object({}) } as const satisfies WidgetDefinition;
