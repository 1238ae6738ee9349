// A text with plural forms is a group of texts named by CLDR's categories: `loan.days.one`, `loan.days.other`.

export const pluralCategories = ['zero', 'one', 'two', 'few', 'many', 'other'];

/** The categories that a language tells apart. One that CLDR does not know has only `other`. */
export function listPluralCategories(language: string): string[] {
  try {
    if (Intl.PluralRules.supportedLocalesOf(language).length === 0) return ['other'];
    const known: string[] = new Intl.PluralRules(language).resolvedOptions().pluralCategories;
    return pluralCategories.filter((category) => known.includes(category));
  } catch {
    return ['other'];
  }
}

/** For `loan.days.one`, `loan.days`. */
export function getPluralBase(key: string): string | undefined {
  const cut = key.lastIndexOf('.');
  return cut > 0 && pluralCategories.includes(key.slice(cut + 1)) ? key.slice(0, cut) : undefined;
}

/** Plain text at the even positions, placeholder names at the odd ones. */
export function splitPlaceholders(text: string): string[] {
  return text.split(/\{([A-Za-z]\w*)\}/);
}

export function placeholdersIn(text: string): string[] {
  return [...new Set(splitPlaceholders(text).filter((_, index) => index % 2))];
}
