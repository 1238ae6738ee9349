import type { Theme } from '../../schemas/files/market';

const channels = (colour: string): number[] =>
  [1, 3, 5].map((start) => parseInt(colour.slice(start, start + 2), 16));

/** A tenth of the colour on the surface. Old web views have no color-mix(). */
function soften(colour: string, surface: string): string {
  const base = channels(surface);
  const mixed = channels(colour).map((channel, index) =>
    Math.round(channel * 0.1 + (base[index] ?? 0) * 0.9),
  );
  return `#${mixed.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}

/** The theme as CSS variables. */
export function themeStyle(theme: Required<Theme>): string {
  const plain = Object.entries(theme).map(
    ([name, colour]) => `--${name.replace(/[A-Z]/g, '-$&').toLowerCase()}:${colour}`,
  );
  const soft = (['accent', 'positive', 'warning', 'danger'] as const).map(
    (name) => `--${name}-soft:${soften(theme[name], theme.surface)}`,
  );
  return `:root{${[...plain, ...soft].join(';')}}`;
}
