import { coloursSchema, type Colours, type MarketFile } from '../../schemas/files/market';
import type { Project } from './read/readProject';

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

function variables(colours: Colours): string {
  const plain = Object.entries(colours)
    .filter(([name]) => name in coloursSchema.properties)
    .map(([name, colour]) => `--${name.replace(/[A-Z]/g, '-$&').toLowerCase()}:${colour}`);
  const soft = (['accent', 'positive', 'warning', 'danger'] as const).map(
    (name) => `--${name}-soft:${soften(colours[name], colours.surface)}`,
  );
  return [...plain, ...soft].join(';');
}

/** A market's colours in dark mode, if the project has any. */
export function darkColours({ app }: Project, { theme }: MarketFile): Colours | undefined {
  if (!app.theme.dark && !theme?.dark) return undefined;
  return { ...app.theme, ...theme, ...app.theme.dark, ...theme?.dark };
}

/** What the styles hold fixed for a light page. */
const darkFixtures = 'color-scheme:dark;--off:var(--line);--toast:var(--text);--on-toast:var(--background)';

/** A market's theme as CSS. The font's address still lacks the base path. */
export function themeStyle(project: Project, market: MarketFile): string {
  const theme = { ...project.app.theme, ...market.theme };
  const dark = darkColours(project, market);
  const font = project.assets.get(theme.font ?? '');
  return [
    `:root{${variables(theme)}}`,
    dark && `@media(prefers-color-scheme:dark){:root{${variables(dark)};${darkFixtures}}}`,
    font && `@font-face{font-family:brand;src:url(${font.address});font-display:swap}`,
    font && 'html body{font-family:brand,system-ui,sans-serif}',
  ].join('');
}
