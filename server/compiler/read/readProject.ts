import { createHash } from 'node:crypto';
import { basename, extname } from 'node:path';
import {
  appSchema,
  formatVersion,
  routesSchema,
  textSchema,
  type AppFile,
  type Route,
} from '../../../schemas/files/app';
import { marketSchema, type MarketFile } from '../../../schemas/files/market';
import {
  fragmentSchema,
  screenSchema,
  type FragmentFile,
  type ScreenFile,
} from '../../../schemas/files/screen';
import { isObject, own, type JsonObject } from '../../../schemas/values';
import { decodeText } from '../../json/decode';
import { parseJsonFile } from '../../json/parse';
import { placeOf, placeOfKey, type Place, type SourceText } from '../../json/places';
import type { Report } from '../../json/problems';
import { validate } from '../../json/validate';
import type { Files } from './readFolder';

export interface Asset {
  /** Its address under the site, which changes with its content. */
  address: string;
  contentType: string;
  bytes: Uint8Array;
  place: Place;
}

export interface Wording {
  text: string;
  place: Place;
}

/** The parsed folder. A name that maps to undefined has a broken file, already reported. */
export interface Project {
  app: AppFile;
  routes: Route[];
  markets: Map<string, MarketFile | undefined>;
  texts: Map<string, Map<string, Wording> | undefined>;
  screens: Map<string, ScreenFile | undefined>;
  fragments: Map<string, FragmentFile | undefined>;
  /** By `<name>.<language>`. */
  documents: Map<string, SourceText | undefined>;
  assets: Map<string, Asset>;
}

const imageTypes = {
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
  '.jpeg': 'image/jpeg',
  '.webp': 'image/webp',
  '.gif': 'image/gif',
};

function flattenTexts(
  group: JsonObject,
  prefix: string,
  into: Map<string, Wording>,
  report: Report,
): Map<string, Wording> {
  for (const [name, value] of Object.entries(group)) {
    const key = prefix + name;
    if (isObject(value)) flattenTexts(value, `${key}.`, into, report);
    else if (into.has(key))
      report(placeOfKey(group, name), 'duplicate-key', `The text "${key}" is given twice.`);
    else into.set(key, { text: value as string, place: placeOf(group, name) });
  }
  return into;
}

/** Parses and validates every file. `label` is how the folder is named in messages. */
export function readProject(files: Files, label: string, report: Report): Project | undefined {
  const shown = (path: string): string => (label ? `${label}/${path}` : path);
  const startOf = (path: string): Place => ({ source: { path: shown(path), text: '' }, offset: 0 });

  function bytesOf(path: string): Uint8Array | undefined {
    const file = files.get(path) ?? {
      code: 'bad-file' as const,
      message: 'A screens folder needs this file.',
    };
    if (file instanceof Uint8Array) return file;
    return void report(startOf(path), file.code, file.message);
  }

  function load<File>(path: string, schema: object): File | undefined {
    const bytes = bytesOf(path);
    const value = bytes && parseJsonFile(shown(path), bytes, report);
    if (schema === appSchema && isObject(value) && Number(value.formatVersion) > formatVersion) {
      const message = `These screens are in a newer format than this Layar reads (${formatVersion}). Upgrade Layar.`;
      return void report(placeOf(value, 'formatVersion'), 'bad-value', message);
    }
    return value && validate(schema, value, report) ? (value as File) : undefined;
  }

  function add<File>(table: Map<string, File | undefined>, path: string, file: File | undefined): void {
    const name = basename(path, extname(path));
    if (table.has(name))
      report(startOf(path), 'duplicate-name', `Another file of this kind is named "${name}" too.`);
    else table.set(name, file);
  }

  function addAsset(path: string): void {
    const contentType = own(imageTypes, extname(path).toLowerCase());
    if (!contentType)
      return report(
        startOf(path),
        'bad-file',
        `An asset must be one of ${Object.keys(imageTypes).join(' ')}.`,
      );
    const bytes = bytesOf(path) ?? new Uint8Array();
    const hash = createHash('sha256').update(bytes).digest('hex').slice(0, 10);
    const address = `/_assets/${hash}${extname(path).toLowerCase()}`;
    found.assets.set(path.slice('assets/'.length), { address, contentType, bytes, place: startOf(path) });
  }

  const app = load<AppFile>('app.json', appSchema);
  const routes = load<Route[]>('routes.json', routesSchema);
  const found: Omit<Project, 'app' | 'routes'> = {
    markets: new Map(),
    texts: new Map(),
    screens: new Map(),
    fragments: new Map(),
    documents: new Map(),
    assets: new Map(),
  };

  for (const path of files.keys()) {
    const folder = path.includes('/') ? path.split('/')[0] : undefined;
    if (folder === 'assets') addAsset(path);
    else if (folder === 'documents' && path.endsWith('.md')) {
      const bytes = bytesOf(path);
      add(found.documents, path, bytes && decodeText(shown(path), bytes, report));
    } else if (!path.endsWith('.json') || path === 'app.json' || path === 'routes.json') continue;
    else if (folder === 'markets') add(found.markets, path, load<MarketFile>(path, marketSchema));
    else if (folder === 'fragments') add(found.fragments, path, load<FragmentFile>(path, fragmentSchema));
    else if (folder === 'text') {
      const groups = load<JsonObject>(path, textSchema);
      add(found.texts, path, groups && flattenTexts(groups, '', new Map(), report));
    } else add(found.screens, path, load<ScreenFile>(path, screenSchema));
  }
  return app && { app, routes: routes ?? [], ...found };
}
