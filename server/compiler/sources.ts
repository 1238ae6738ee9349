import type { Sources } from '../../schemas/messages/editor';
import { kindOfFile } from '../../schemas/files/folder';
import { decodeText } from '../base/json/decode';
import { sha256, type Snapshot } from '../base/snapshot';

/** The files as the editor holds them. Those that the compiler does not read are left out. */
export function toSources(files: Snapshot): Sources {
  const entries = [...files].flatMap(([path, bytes]) => {
    const kind = kindOfFile(path);
    const source = kind === 'asset' ? sha256(bytes) : kind && decodeText(path, bytes, () => {})?.text;
    return source === undefined ? [] : [[path, source]];
  });
  return Object.fromEntries(entries) as Sources;
}
