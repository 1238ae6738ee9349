import { getPluralBase } from '../../../client/authoring/plurals';
import { knownCountries } from '../../../schemas/files/lendingRules';
import { optionalEndpoints } from '../../../schemas/language/pageFacts';
import { memoize } from '../../../schemas/values/memoize';
import { own } from '../../../schemas/values';
import { offeredLanguages } from '../languages';
import { objectsIn } from '../objectsIn';
import { locate, locateKey } from '../../base/json/places';
import type { Audit } from './audit';
import { draftDocuments, sampleDetails } from './samples';

const callsIn = memoize((file: object) => objectsIn(file).filter(({ endpoint }) => endpoint));

const splitLines = (text: string): string[] =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);

/** A document counts as a copy even if a few of its lines differ. */
function checkTranslations({ project: { app, documents }, find }: Audit): void {
  const [first] = Object.keys(app.languages);
  for (const [key, source] of documents) {
    const original = documents.get(key.replace(/[^.]*$/, first ?? ''));
    if (!source || !original || source === original) continue;
    const [known, lines] = [new Set(splitLines(original.text)), splitLines(source.text)];
    if (lines.filter((line) => known.has(line)).length > 0.8 * lines.length)
      find('not-ready', { source, offset: 0 }, `This is a copy of ${original.path}. Translate it.`);
  }
}

/** A fallback fills the gaps of a language, so its borrowers would meet words that they may not read. */
function checkMissingTexts({ project: { app, texts, documents }, market, usedIn, find }: Audit): void {
  for (const language of offeredLanguages(market)) {
    const settings = own(app.languages, language) ?? {};
    const { fallback, draft } = settings;
    if (draft)
      find(
        'not-ready',
        locate(settings, 'draft'),
        `The texts in "${language}" are a draft. After their review, set "draft" to false.`,
      );
    const written = new Set([
      ...(texts.get(language)?.keys() ?? []),
      ...Object.keys(own(market.text, language) ?? {}),
    ]);
    const used = [...usedIn(language)];
    const lacking = (kind: string, isLacking: (name: string) => boolean): string[] =>
      used.flatMap((key) => (key.startsWith(kind) ? key.slice(kind.length) : [])).filter(isLacking);
    const has = (key: string): boolean => written.has(key) || written.has(`${key}.other`);
    const keys = lacking(
      'text:',
      (key) =>
        !getPluralBase(key) &&
        !has(key) &&
        [key, `${key}.other`].some((one) => texts.get(fallback ?? '')?.has(one)),
    );
    const place = locateKey(app.languages, language);
    if (keys.length > 0)
      find(
        'not-ready',
        place,
        `${market.name} offers "${language}", but text/${language}.json lacks ${keys.length} text(s), such as "${keys[0]}". Have them translated.`,
      );
    const names = lacking('document:', (key) => documents.has(key) && !key.endsWith(`.${language}`));
    for (const name of names.map((key) => key.replace(/[^.]*$/, language)))
      find(
        'not-ready',
        place,
        `${market.name} offers "${language}", but has no documents/${name}.md. Have it translated.`,
      );
  }
}

export function checkReadiness(audit: Audit): void {
  const { screens, fragments } = audit.project;
  const { phone, name: marketName } = audit.market;
  if (!knownCountries.includes(phone.countryCode))
    audit.find(
      'no-rules',
      locate(phone, 'countryCode'),
      `Layar knows no lending rules for ${marketName}. Once it has been reviewed, waive this in app.json.`,
    );
  for (const { place, message } of [...sampleDetails(audit.market), ...draftDocuments(audit.project)])
    audit.find('not-ready', place, message);
  checkMissingTexts(audit);
  checkTranslations(audit);
  const seen = new Set<string>();
  for (const use of [...screens.values(), ...fragments.values()].flatMap((file) =>
    file ? callsIn(file) : [],
  )) {
    const name = use.endpoint;
    if (
      typeof name !== 'string' ||
      seen.has(name) ||
      // A live server does without these unless the profile maps them.
      optionalEndpoints.some((optional) => optional === name) ||
      !own(audit.vocabulary.endpoints, name)?.assumed ||
      own(audit.paths, name)
    )
      continue;
    seen.add(name);
    audit.find(
      'not-ready',
      locate(use, 'endpoint'),
      `The path of "${name}" is a guess. Give it under "paths" in the profile.`,
    );
  }
}
