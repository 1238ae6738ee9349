import type { Sources } from '../../schemas/editor';
import { kindOfFile } from '../../schemas/files/folder';
import { decodeText } from '../json/decode';
import { digestOf, type Snapshot } from '../releases/snapshot';

/** The files as the editor holds them. Those that the compiler does not read are left out. */
export function sourcesOf(files: Snapshot): Sources {
  const entries = [...files].flatMap(([path, bytes]) => {
    const kind = kindOfFile(path);
    const source = kind === 'asset' ? digestOf(bytes) : kind && decodeText(path, bytes, () => {})?.text;
    return source === undefined ? [] : [[path, source]];
  });
  return Object.fromEntries(entries) as Sources;
}
