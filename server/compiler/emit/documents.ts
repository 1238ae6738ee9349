import type { Place } from '../../base/json/places';
import { findAddressFault } from '../checks/checkLinks';
import { textType, type Type } from '../types/types';
import { constantValue, failUnknown, invalid, type Context, type Typed } from './context';
import { renderMarkdown } from './markdown';
import { splitTemplate, type Hole } from './templates';
import { listFallbackChain } from './texts';

/** The page's language or its fallback, else the first that has the document. Undefined after a report. */
export function findDocumentLanguage(name: string, place: Place, context: Context): string | undefined {
  const { documents, app } = context.project;
  // A new translation would be picked instead.
  context.used.add('documents:');
  const language = [...listFallbackChain(context), ...Object.keys(app.languages)].find((code) =>
    documents.has(`${name}.${code}`),
  );
  const names = [...documents.keys()].map((key) => key.replace(/\.[^.]*$/, ''));
  if (!language) failUnknown(context, place, 'document', name, new Set(names));
  return language;
}

/** Renders documents/<name>.<language>.md. Its `{{ }}` can use texts and `market`, and stay plain text. */
export function compileDocument(
  name: string,
  place: Place,
  context: Context,
  compileHole: (hole: Hole, wanted: Type, place: Place, context: Context) => Typed,
): Typed {
  const language = findDocumentLanguage(name, place, context);
  if (!language) return invalid;
  context.used.add(`document:${name}.${language}`);
  const source = context.project.documents.get(`${name}.${language}`);
  if (!source) return invalid;

  const start = { source, offset: 0 };
  const fixed: Context = { ...context, language, namespaces: {}, locals: {}, inAction: false };
  const parts = (splitTemplate(source.text, start, fixed) ?? []).map((part) => {
    if (typeof part === 'string') return part;
    const value = constantValue(compileHole(part, textType, start, fixed).code);
    return (typeof value === 'object' ? '' : String(value)).replace(/[!-/:-@[-`{-~]/g, '\\$&');
  });
  const html = renderMarkdown(parts.join(''));
  for (const [, href = ''] of html.matchAll(/<a href="([^"]*)"/g)) {
    const fault = findAddressFault(href, context);
    const offset = Math.max(0, source.text.indexOf(`](${href}`));
    if (fault) context.report({ source, offset }, 'dead-link', fault);
  }
  return { code: ['const', { html, language }], type: { kind: 'document' } };
}
