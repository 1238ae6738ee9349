import type { ScopeName, ScopeQuery } from '../../schemas/messages/editor';
import type { Vocabulary } from '../../schemas/endpoints/vocabulary';
import type { CompileCache } from './cache';
import type { Context } from './emit/context';
import { compileScreen } from './emit/screen';
import type { Files } from '../base/readFolder';
import { readProject } from './read/readProject';
import { createTarget } from './targets';
import type { Type } from './types/types';
import { locate } from '../base/json/places';

function namesUnder(expression: string, type: Type): ScopeName[] {
  const fields = type.kind === 'object' ? Object.entries(type.fields) : [];
  return [
    { expression, kind: type.kind === 'text' && type.form === 'date' ? 'date' : type.kind },
    ...fields
      .filter(([name]) => /^[A-Za-z_]\w*$/.test(name))
      .flatMap(([name, field]) => namesUnder(`${expression}.${name}`, field)),
  ];
}

/** What an expression can read at one node, nearest first. The compiler itself says so, on its way past it. */
export function namesInScope(
  files: Files,
  vocabulary: Vocabulary,
  cache: CompileCache,
  { screen, market, origin }: ScopeQuery,
): ScopeName[] {
  const report = (): void => {};
  const project = readProject(files, report, cache, vocabulary);
  const [screenFile, marketFile] = [project?.screens.get(screen), project?.markets.get(market)];
  if (!project || !screenFile || !marketFile) return [];

  const shared = { project, vocabulary, report, origins: new WeakMap() };
  let seen: Context | undefined;
  compileScreen(screen, screenFile, {
    ...createTarget(market, marketFile, marketFile.language, shared),
    onNode(written, context) {
      const { source, offset } = locate(written);
      if (`${source.path}:${offset}` === origin) seen ??= context;
    },
  });
  if (!seen) return [];

  const { locals, namespaces, marketValue, locale } = seen;
  const roots = ['data', 'computed', 'fields', 'state', 'params', 'stored', 'page', 'launch'];
  return [
    ...Object.entries(locals).flatMap(([name, { type }]) => namesUnder(name, type)),
    ...roots.flatMap((root) => {
      const namespace = namespaces[root];
      return (
        namespace?.names.flatMap((name) => namesUnder(`${root}.${name}`, namespace.resolve(name).type)) ?? []
      );
    }),
    ...namesUnder('market', marketValue.type).slice(1),
  ].filter(({ expression }) => expression !== 'page.today' || locale.timeZone);
}
