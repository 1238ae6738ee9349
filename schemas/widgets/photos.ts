import { object } from '../values';
import type { WidgetDefinition } from './definition';

export const photos = { description: '', extra: true, props: object({}) } as const satisfies WidgetDefinition;
