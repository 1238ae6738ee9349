// With `keepDraft`, what is entered outlives a reload. A draft belongs to its screen and that screen's params.
import { asObject, type Json } from '../../schemas/values';
import type { ScreenState } from './state';

const nameOf = ({ page }: ScreenState): string => `draft:${page.screen.name}:${JSON.stringify(page.params)}`;

export function keepInDraft(state: ScreenState, field: string, value: Json): void {
  const { device } = state.host;
  device?.save(nameOf(state), { ...asObject(device.load(nameOf(state))), [field]: value });
}

export function restoreDraft(state: ScreenState): void {
  const kept = Object.entries(state.page.screen.fields).filter(([, { inDraft }]) => inDraft);
  const draft = kept.length > 0 ? asObject(state.host.device?.load(nameOf(state))) : {};
  for (const [name] of kept) state.set('state', name, draft[name]);
}

export function dropDraft(state: ScreenState): void {
  state.host.device?.save(nameOf(state), null);
}
