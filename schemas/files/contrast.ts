function luminance(colour: string): number {
  const [red = 0, green = 0, blue = 0] = [1, 3, 5]
    .map((start) => parseInt(colour.slice(start, start + 2), 16) / 255)
    .map((channel) => (channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** WCAG's ratio of two `#rrggbb` colours, from 1 to 21. */
function contrastRatio(...colours: [string, string]): number {
  const levels = colours.map((colour) => luminance(colour) + 0.05);
  return Math.max(...levels) / Math.min(...levels);
}

/** WCAG AA, for text of ordinary size. */
export const minContrast = 4.5;

/** What each colour of text stands on. */
const grounds: Record<string, string[]> = {
  accent: ['surface'],
  onAccent: ['accent'],
  text: ['surface', 'background'],
  muted: ['surface', 'background'],
  positive: ['surface'],
  warning: ['surface'],
  danger: ['surface'],
};

/** The first colour on which this one is hard to read. */
export function weakGround(name: string, getColour: (name: string) => string): string | undefined {
  return grounds[name]?.find((ground) => contrastRatio(getColour(name), getColour(ground)) < minContrast);
}
