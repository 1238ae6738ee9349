import { nodeProperties } from '../../schemas/files/written';
import { own, type JsonObject } from '../../schemas/values';
import type { Widgets } from '../../schemas/endpoints/vocabulary';

/** The fragment that a node uses: by `name`, or in short as its `widget`. A widget of that name comes first. */
export function findFragmentName({ widget, name }: JsonObject, widgets: Widgets): string | undefined {
  if (widget === 'fragment') return typeof name === 'string' ? name : undefined;
  return typeof widget === 'string' && widget !== 'slot' && !own(widgets, widget) ? widget : undefined;
}

/** In the short form, whatever is not the node's own is a parameter. */
export const isParameterKey = (key: string): boolean => key !== 'children' && !own(nodeProperties, key);
