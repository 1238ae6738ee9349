import { minContrast, weakGround } from '../../../schemas/files/contrast';
import { isFont } from '../../../schemas/files/folder';
import type { Colours, Theme } from '../../../schemas/files/market';
import { own } from '../../../schemas/values';
import { locate } from '../../base/json/places';
import { suggest, type Report } from '../../base/json/problems';
import type { Project } from '../read/readProject';
import { darkColours } from '../themeStyle';

export const listThemes = ({ app, markets }: Project): Theme[] => [
  app.theme,
  ...[...markets.values()].flatMap((market) => market?.theme ?? []),
];

/** `written` are the places where the colours were given, the one that wins first. */
function checkContrast(colours: Colours, written: object[], where: string, report: Report): void {
  for (const name of Object.keys(colours)) {
    const ground = weakGround(name, (one) => own(colours, one) ?? '');
    if (!ground) continue;
    const holder = written.find((theme) => name in theme || ground in theme) ?? written[0] ?? {};
    report(
      locate(holder, name in holder ? name : ground),
      'low-contrast',
      `${where}, "${name}" is hard to read on "${ground}". The contrast must be ${minContrast} or more.`,
    );
  }
}

/** A theme's font is a font in assets/, and its colours can be read. */
export function checkBrand(project: Project, report: Report): void {
  const fonts = [...project.assets.keys()].filter(isFont);
  for (const theme of listThemes(project)) {
    if (theme.font !== undefined && !fonts.includes(theme.font))
      report(
        locate(theme, 'font'),
        'unknown-reference',
        `There is no font "${theme.font}" in assets/.${suggest(theme.font, fonts)}`,
      );
  }
  for (const market of project.markets.values()) {
    if (!market) continue;
    const themes: Theme[] = [market.theme ?? {}, project.app.theme];
    checkContrast({ ...project.app.theme, ...market.theme }, themes, `In ${market.name}`, report);
    const dark = darkColours(project, market);
    const written = themes.flatMap((theme) => theme.dark ?? []);
    if (dark) checkContrast(dark, written, `In dark mode in ${market.name}`, report);
  }
}
