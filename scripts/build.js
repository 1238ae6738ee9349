// Builds dist/: the borrower's scripts and styles with their manifest, and the command line.
import { createHash } from 'node:crypto';
import { chmod, mkdir, rm, writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { build } from 'esbuild';

const clientFolder = 'dist/client';

/** @type {import('esbuild').BuildOptions} */
const forPhones = {
  bundle: true,
  minify: true,
  write: false,
  outdir: clientFolder,
  entryNames: '[name]-[hash]',
  legalComments: 'none',
};

/** @param {string} name @param {Uint8Array} contents */
async function writeWithCompressed(name, contents) {
  await writeFile(`${clientFolder}/${name}`, contents);
  await writeFile(`${clientFolder}/${name}.br`, brotliCompressSync(contents));
  await writeFile(`${clientFolder}/${name}.gz`, gzipSync(contents, { level: 9 }));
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
await mkdir(clientFolder, { recursive: true });

const [scripts, coreStyle, extrasStyle] = await Promise.all([
  build({
    ...forPhones,
    entryPoints: ['client/app/main.tsx'],
    format: 'esm',
    splitting: true,
    metafile: true,
    // Android WebView 74 and iOS 13 have ES2017 and import(), and not much more.
    target: 'es2017',
    supported: { 'dynamic-import': true },
    define: { 'process.env.NODE_ENV': '"production"' },
    loader: { '.css': 'empty' },
  }),
  buildStyle('client/widgets/core.ts'),
  buildStyle('client/widgets/extras.ts'),
  build({
    entryPoints: { console: 'client/console/main.tsx' },
    outdir: 'dist/console',
    bundle: true,
    minify: true,
    format: 'esm',
  }),
  build({
    entryPoints: { cli: 'server/cli/main.ts' },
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

const files = [...(scripts.outputFiles ?? []), extrasStyle];
await Promise.all(files.map((file) => writeWithCompressed(basename(file.path), file.contents)));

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
