// Builds each of a project's widgets into a piece of its own, which only the screens that use it download. A build
// starts from the widget's own file, so the config with its hooks and secrets is never an input.
import { createHash } from 'node:crypto';
import { isBuiltin } from 'node:module';
import { dirname, relative } from 'node:path';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import type { BuildFailure, Plugin } from 'esbuild';
import type { Widget } from '../../../schemas/api';
import { LayarError } from '../../base/errors';
import { inPackage } from '../../base/packageFolder';
import type { Bundle } from './bundle';
import { layarAlias, type ProjectConfig, type WidgetModule } from './loadConfig';
import { toPieceName } from './ownWidgets';

const shortHash = (content: string): string => createHash('sha256').update(content).digest('hex').slice(0, 8);

/** React comes from the page. Node's modules and the config are refused. */
const forPhones = (config: string): Plugin => ({
  name: 'for-phones',
  setup(build) {
    const refuse = (text: string): object => ({ errors: [{ text: `it can't use ${text}` }] });
    build.onResolve({ filter: /^react(\/jsx-runtime)?$/ }, ({ path }) => ({ path, namespace: 'page' }));
    build.onResolve({ filter: /^[^./]/ }, ({ path }) => (isBuiltin(path) ? refuse(path) : undefined));
    build.onLoad({ filter: /^/, namespace: 'page' }, ({ path }) => ({
      contents: `module.exports = window.layarModules['${path}']`,
    }));
    build.onLoad({ filter: /^/ }, ({ path }) => (path === config ? refuse('the config') : undefined));
  },
});

async function buildScript(
  { name }: Widget,
  module: WidgetModule | undefined,
  config: string,
): Promise<string> {
  if (!module)
    throw new LayarError(
      'bad-config',
      `${relative('.', config)}: the widget "${name}" needs a file of its own, so that phones get none of the config. Export \`defineWidget({ … })\` from widgets/${name}.tsx, and import it here.`,
    );
  const refuse = (cause: string): never => {
    throw new LayarError(
      'bad-config',
      `${relative('.', module.file)}: the widget "${name}" runs on phones, so ${cause}. Keep the server's code in files that no widget imports.`,
    );
  };
  const { build } = await import('esbuild');
  const [exported, ...keys] = module.keys.map((key) => JSON.stringify(key));
  const { outputFiles } = await build({
    stdin: {
      contents: `import { ${exported} as found } from ${JSON.stringify(module.file)};
        import { ownWidget } from ${JSON.stringify(inPackage('dist/ownWidget.js'))};
        const { component } = found${keys.map((key) => `[${key}]`).join('')};
        export const piece = { widgets: { ${JSON.stringify(name)}: ownWidget(component) } };`,
      resolveDir: dirname(config),
    },
    bundle: true,
    minify: true,
    write: false,
    format: 'esm',
    target: 'es2017',
    jsx: 'automatic',
    logLevel: 'silent',
    alias: layarAlias,
    plugins: [forPhones(config)],
  }).catch(({ errors: [first] }: BuildFailure) =>
    refuse(`${first?.text} (${first?.location?.file}:${first?.location?.line})`),
  );
  const script = outputFiles[0]?.text ?? '';
  const [variable] = /\bprocess\.env\.\w+/.exec(script) ?? [];
  return variable ? refuse(`it can't use ${variable}`) : script;
}

export async function withOwnPieces(
  bundle: Bundle,
  { widgets = [], widgetModules = [], path = '' }: ProjectConfig,
): Promise<Bundle> {
  if (widgets.length === 0) return bundle;
  const [files, pieces] = [new Map(bundle.files), { ...bundle.pieces }];
  function add(widget: Widget, extension: string, content: string): string {
    const name = `${toPieceName(widget)}-${shortHash(content)}.${extension}`;
    files
      .set(name, Buffer.from(content))
      .set(`${name}.br`, brotliCompressSync(content))
      .set(`${name}.gz`, gzipSync(content));
    return name;
  }
  for (const [index, widget] of widgets.entries()) {
    const script = add(widget, 'js', await buildScript(widget, widgetModules[index], path));
    pieces[toPieceName(widget)] = { scripts: [script], style: widget.css && add(widget, 'css', widget.css) };
  }
  return { ...bundle, files, pieces, build: shortHash(bundle.build + JSON.stringify(pieces)) };
}
