import { createHash } from 'node:crypto';
import { extname } from 'node:path';
import {
  appSchema,
  formatVersion,
  routesSchema,
  textSchema,
  type AppFile,
  type Route,
} from '../../../schemas/files/app';
import type { Vocabulary } from '../../../schemas/endpoints/vocabulary';
import { assetTypes, kindOfFile, nameOfAsset, nameOfFile } from '../../../schemas/files/folder';
import { marketSchema, type MarketFile } from '../../../schemas/files/market';
import {
  fragmentSchema,
  screenSchema,
  type FragmentFile,
  type ScreenFile,
} from '../../../schemas/files/screen';
import { asObject, isObject, own, type Json, type JsonObject } from '../../../schemas/values';
import { decodeText } from '../../base/json/decode';
import { parseJsonFile } from '../../base/json/parse';
import {
  locate,
  locateKey,
  recordPlaces,
  fileStart,
  type Place,
  type SourceText,
} from '../../base/json/places';
import { watchReport, type Report } from '../../base/json/problems';
import { validate } from '../../base/json/validate';
import { dropAllBut, fileHashes, type CompileCache } from '../cache';
import type { Files } from '../../base/readFolder';
import { editParsed, type Edit } from '../migrate/edits';
import { migrate } from '../migrate/migrate';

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
      report(locateKey(group, name), 'duplicate-key', `The text "${key}" is given twice.`);
    else into.set(key, { text: value as string, place: locate(group, name) });
  }
  return into;
}

function readAsset(path: string, bytes: Uint8Array, report: Report): Asset | undefined {
  const place = fileStart(path);
  const extension = extname(path).toLowerCase();
  const contentType = own(assetTypes, extension);
  if (!contentType) {
    report(place, 'bad-file', `An asset must be one of ${Object.keys(assetTypes).join(' ')}.`);
    return undefined;
  }
  const hash = createHash('sha256').update(bytes).digest('hex').slice(0, 10);
  return { address: `/_assets/${hash}${extension}`, contentType, bytes, place };
}

/** In a screen or a fragment, spells each declaration `"orderId": "id"` out as `"orderId": { "type": "id" }`. */
function expandShortTypes(file: Json | undefined): void {
  const { params, stored, fields, actions } = asObject(file);
  const ofActions = Object.values(asObject(actions)).map((action) => asObject(action).params);
  for (const declarations of [params, stored, fields, ...ofActions].filter(isObject)) {
    for (const [name, type] of Object.entries(declarations)) {
      if (typeof type !== 'string') continue;
      const [long, place] = [{ type }, locate(declarations, name)];
      recordPlaces(long, place).values.set('type', place);
      declarations[name] = long;
    }
  }
}

type Reader<File> = (path: string, bytes: Uint8Array, report: Report, edits: Edit[]) => File | undefined;

function jsonReader<File>(schema: object): Reader<File> {
  return (path, bytes, report, edits) => {
    const value = parseJsonFile(path, bytes, report);
    if (value) editParsed(value as Json, edits);
    if (schema === appSchema && isObject(value) && Number(value.formatVersion) > formatVersion) {
      const message = `These screens are in a newer format than this Layar reads (${formatVersion}). Upgrade Layar.`;
      report(locate(value, 'formatVersion'), 'bad-value', message);
      return undefined;
    }
    if ((schema === screenSchema || schema === fragmentSchema) && isObject(value)) expandShortTypes(value);
    return value && validate(schema, value, report) ? (value as File) : undefined;
  };
}

const readTexts: Reader<Map<string, Wording>> = (path, bytes, report) => {
  const groups = jsonReader<JsonObject>(textSchema)(path, bytes, report, []);
  return groups && flattenTexts(groups, '', new Map(), report);
};

/** An empty one is a failed save, and would show a borrower a blank agreement. */
const readDocument: Reader<SourceText> = (path, bytes, report) => {
  const source = decodeText(path, bytes, report);
  if (source && !source.text.trim()) {
    report({ source, offset: 0 }, 'bad-file', 'The file is empty.');
    return undefined;
  }
  return source;
};

/** Parses, migrates and validates every file. */
export function readProject(
  files: Files,
  report: Report,
  cache: CompileCache,
  vocabulary: Vocabulary,
): Project | undefined {
  const migration = migrate(files, vocabulary);
  function load<File>(path: string, read: Reader<File>): File | undefined {
    const bytes = files.get(path) ?? {
      code: 'bad-file' as const,
      message: 'A screens folder needs this file.',
    };
    if (!(bytes instanceof Uint8Array)) {
      report(fileStart(path), bytes.code, bytes.message);
      return undefined;
    }
    const earlier = cache.files.get(path);
    const edits = migration.filter(({ file }) => file === path);
    const migrated = JSON.stringify(edits);
    if (earlier?.migrated === migrated && Buffer.compare(earlier.bytes, bytes) === 0)
      return earlier.value as File;
    const watched = watchReport(report);
    const value = read(path, bytes, watched.report, edits);
    if (value)
      fileHashes.set(
        value,
        createHash('sha256')
          .update(path + migrated)
          .update(bytes)
          .digest('base64'),
      );
    // A file with a problem is read again each time, so that the problem is reported again.
    if (watched.reports.length === 0) cache.files.set(path, { bytes, migrated, value });
    return value;
  }

  function add<File>(table: Map<string, File | undefined>, path: string, read: Reader<File>): void {
    const [name, file] = [nameOfFile(path), load(path, read)];
    if (table.has(name))
      report(fileStart(path), 'duplicate-name', `Another file of this kind is named "${name}" too.`);
    else table.set(name, file);
  }

  const app = load('app.json', jsonReader<AppFile>(appSchema));
  const routes = load('routes.json', jsonReader<Route[]>(routesSchema));
  const found: Omit<Project, 'app' | 'routes'> = {
    markets: new Map(),
    texts: new Map(),
    screens: new Map(),
    fragments: new Map(),
    documents: new Map(),
    assets: new Map(),
  };

  for (const path of files.keys()) {
    const kind = kindOfFile(path);
    if (kind === 'asset') {
      // One that can't be used has its own report, and is not reported again by each screen that shows it.
      const unusable = { address: '', contentType: '', bytes: new Uint8Array(), place: fileStart(path) };
      found.assets.set(nameOfAsset(path), load(path, readAsset) ?? unusable);
    } else if (kind === 'document') add(found.documents, path, readDocument);
    else if (kind === 'market') add(found.markets, path, jsonReader<MarketFile>(marketSchema));
    else if (kind === 'fragment') add(found.fragments, path, jsonReader<FragmentFile>(fragmentSchema));
    else if (kind === 'text') add(found.texts, path, readTexts);
    else if (kind === 'screen') add(found.screens, path, jsonReader<ScreenFile>(screenSchema));
  }
  dropAllBut(cache.files, (path) => files.has(path));
  return app && { app, routes: routes ?? [], ...found };
}
