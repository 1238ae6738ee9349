// Builds dist/: the borrower's scripts and styles with their manifest, the editor, the console and the command line.
import { createHash } from 'node:crypto';
import { chmod, mkdir, rm, writeFile } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { shakeRouter } from './shake-router.js';

/** @type {import('esbuild').BuildOptions} */
const forPhones = {
  bundle: true,
  minify: true,
  write: false,
  outdir: 'dist/client',
  entryNames: '[name]-[hash]',
  legalComments: 'none',
};

/** @param {import('esbuild').OutputFile} file */
async function writeWithCompressed({ path, contents }) {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, contents);
  await writeFile(`${path}.br`, await promisify(brotliCompress)(contents));
  await writeFile(`${path}.gz`, gzipSync(contents, { level: 9 }));
}

/** @param {string} entry */
async function buildStyle(entry) {
  const { outputFiles = [] } = await build({
    ...forPhones,
    entryPoints: [entry],
    packages: 'external',
    target: ['chrome74', 'safari15'],
  });
  const style = outputFiles.find((file) => file.path.endsWith('.css'));
  if (!style) throw new Error(`${entry} has no styles`);
  return style;
}

await rm('dist', { recursive: true, force: true });

const [scripts, coreStyle, extrasStyle, editor] = await Promise.all([
  build({
    ...forPhones,
    entryPoints: ['client/app/main.tsx'],
    format: 'esm',
    splitting: true,
    metafile: true,
    plugins: [shakeRouter],
    // Android WebView 74 and iOS 13 have ES2017 and import(), and not much more.
    target: 'es2017',
    supported: { 'dynamic-import': true },
    define: { 'process.env.NODE_ENV': '"production"' },
    loader: { '.css': 'empty' },
  }),
  buildStyle('client/widgets/core.ts'),
  buildStyle('client/widgets/extras.ts'),
  build({
    entryPoints: { editor: 'client/editor/main.tsx' },
    outdir: 'dist/editor',
    entryNames: '[name]-[hash]',
    bundle: true,
    minify: true,
    splitting: true,
    write: false,
    format: 'esm',
  }),
  build({
    entryPoints: { console: 'client/console/main.tsx' },
    outdir: 'dist/console',
    bundle: true,
    minify: true,
    format: 'esm',
  }),
  build({
    entryPoints: { cli: 'server/cli/main.ts', tasks: 'server/worker/tasks.ts' },
    outdir: 'dist',
    bundle: true,
    splitting: true,
    platform: 'node',
    format: 'esm',
    packages: 'external',
    loader: { '.css': 'empty' },
  }),
]);

const outputs = Object.entries(scripts.metafile?.outputs ?? {});
/** An entry's own file, then the chunks that it imports. @param {string} entry */
function filesOf(entry) {
  const [path = '', output] = outputs.find(([, { entryPoint }]) => entryPoint === entry) ?? [];
  const chunks = (output?.imports ?? [])
    .filter(({ kind }) => kind === 'import-statement')
    .map((chunk) => chunk.path);
  return [path, ...chunks].map((file) => basename(file));
}

const files = [...(scripts.outputFiles ?? []), extrasStyle, ...editor.outputFiles];
await Promise.all(files.map(writeWithCompressed));

const scriptNames = filesOf('client/app/main.tsx');
const manifest = {
  build: createHash('sha256')
    .update(scriptNames.join() + coreStyle.text + extrasStyle.text)
    .digest('hex')
    .slice(0, 8),
  scripts: scriptNames,
  style: coreStyle.text.trim(),
  extrasScripts: filesOf('client/widgets/extras.ts').filter((name) => !scriptNames.includes(name)),
  extrasStyle: basename(extrasStyle.path),
};
await writeFile('dist/manifest.json', JSON.stringify(manifest));
await chmod('dist/cli.js', 0o755);
