import type { SourceText } from './places';
import type { Report } from './problems';

function detectEncoding(bytes: Uint8Array): string {
  if ((bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[0] && bytes[1] === 0)) return 'utf-16le';
  if ((bytes[0] === 0xfe && bytes[1] === 0xff) || (bytes[0] === 0 && bytes[1])) return 'utf-16be';
  return 'utf-8';
}

/** Reads a text file as editors save it: UTF-8 or UTF-16, with or without a byte order mark. */
export function decodeText(path: string, bytes: Uint8Array, report: Report): SourceText | undefined {
  const encoding = detectEncoding(bytes);
  try {
    return { path, text: new TextDecoder(encoding, { fatal: true }).decode(bytes) };
  } catch {
    const text = new TextDecoder(encoding).decode(bytes);
    const place = { source: { path, text }, offset: Math.max(0, text.indexOf('\ufffd')) };
    report(place, 'bad-encoding', 'These bytes are not UTF-8. Save the file again with the UTF-8 encoding.');
    return undefined;
  }
}

/** A text in the encoding of the file that it replaces, with a byte order mark if that had one. */
export function encodeLike(earlier: Uint8Array | undefined, text: string): Uint8Array {
  const encoding = earlier ? detectEncoding(earlier) : 'utf-8';
  const hadMark =
    earlier && new TextDecoder(encoding, { ignoreBOM: true }).decode(earlier).startsWith('\ufeff');
  const bytes = Buffer.from(hadMark ? `\ufeff${text}` : text, encoding === 'utf-8' ? 'utf8' : 'utf16le');
  return encoding === 'utf-16be' ? bytes.swap16() : bytes;
}
