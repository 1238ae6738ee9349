import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fixedScreens } from './released';
import { scratchFolder } from './cleanups';

/** Writes files under a folder. Anything but a text is written as JSON. */
export function writeFiles(folder: string, files: Record<string, unknown>) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(
      join(folder, path),
      typeof content === 'string' ? content : JSON.stringify(content, null, 2),
    );
  }
}

export function editFile(path: string, change: (text: string) => string) {
  writeFileSync(path, change(readFileSync(path, 'utf8')));
}

export function editJson(path: string, change: (value: Record<string, never>) => unknown) {
  editFile(path, (text) => {
    const value = JSON.parse(text);
    change(value);
    return JSON.stringify(value, null, 2);
  });
}

/** A copy of the shipped screens with more of them, each at `/<name>`. */
export function screensWith(screens: Record<string, object>) {
  const folder = scratchFolder('screens');
  for (const [name, screen] of Object.entries(screens)) {
    writeFileSync(join(folder, 'system', `${name}.json`), JSON.stringify({ title: name, ...screen }));
    editFile(join(folder, 'routes.json'), (text) =>
      text.replace('[', `[{ "path": "/${name}", "screen": "${name}" },`),
    );
  }
  return folder;
}

/** The fixed texts, markets and fragments with only the two system screens: quick to compile. */
export function systemScreens() {
  const folder = fixedScreens();
  for (const name of readdirSync(folder))
    if (!/^(markets|text|fragments|assets|system|app\.json)$/.test(name))
      rmSync(join(folder, name), { recursive: true });
  writeFileSync(join(folder, 'routes.json'), '[{ "path": "/", "screen": "not-found" }]\n');
  return folder;
}

function readSmallProject() {
  const screens = systemScreens();
  const isKept =
    /^(app|routes|(markets|system)\/.*|fragments\/(top-bar|notice))\.json$|^assets\/(states\/(done|failed|locked|lost)|status\/review)\.svg$/;
  const read = (path: string) => readFileSync(join(screens, path), 'utf8');
  const files: Record<string, unknown> = {};
  for (const path of readdirSync(screens, { recursive: true, encoding: 'utf8' })) {
    if (isKept.test(path)) files[`screens/${path}`] = read(path);
    if (!path.startsWith('text/')) continue;
    const { system, common, repay, site } = JSON.parse(read(path));
    // A market overrides that one.
    files[`screens/${path}`] = { system, common, repay, site: site && { salary: site.salary } };
  }
  for (const name of readdirSync('fixtures/journeys')) files[`fixtures/journeys/${name}`] = { drop: true };
  return files;
}
let smallProject: ReturnType<typeof readSmallProject> | undefined;

/** The two system screens with little but what they use, in a project without journeys: quick to store and publish. */
export function smallScreens() {
  const root = scratchFolder();
  writeFiles(root, (smallProject ??= readSmallProject()));
  return join(root, 'screens');
}
