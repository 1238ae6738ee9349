import { parseXml, XmlError } from '@rgrove/parse-xml';
import { memoize } from '../../../schemas/values/memoize';
import { decodeText } from '../../base/json/decode';
import type { Report } from '../../base/json/problems';
import type { Asset, Project } from '../read/readProject';

/** Its data starts after the segments, which may hold a whole thumbnail. */
function isWholeJpeg(bytes: Buffer): boolean {
  let position = 2;
  while (position + 4 < bytes.length && bytes[position + 1] !== 0xda)
    position += bytes[position + 1] === 0xff ? 1 : 2 + bytes.readUInt16BE(position + 2);
  return bytes.includes(Buffer.of(0xff, 0xd9), position);
}

/** By how a file begins, since a browser shows a JPEG that is named .png. */
export const bitmaps: Record<string, { start: RegExp; isWhole(bytes: Buffer): boolean }> = {
  'image/png': { start: /^\x89PNG/, isWhole: (bytes) => bytes.includes('IEND\xae\x42\x60\x82', 0, 'latin1') },
  'image/jpeg': { start: /^\xff\xd8\xff/, isWhole: isWholeJpeg },
  'image/gif': { start: /^GIF8[79]a/, isWhole: (bytes) => bytes.subarray(-16).includes(Buffer.of(0, 0x3b)) },
  'image/webp': { start: /^RIFF[^]{4}WEBP/, isWhole: (bytes) => bytes.readUInt32LE(4) + 8 <= bytes.length },
};

function svgFault(bytes: Buffer): string | undefined {
  const text = decodeText('', bytes, () => {})?.text ?? bytes.toString('latin1');
  try {
    // Drawing programs declare entities of their own, which this parser does not read.
    const { root } = parseXml(text, {
      resolveUndefinedEntity: (entity) => (text.includes(`<!ENTITY ${entity.slice(1, -1)} `) ? entity : null),
    });
    const [, prefix] = /^(?:(\w+):)?svg$/.exec(root?.name ?? '') ?? [];
    const hasNamespace = root?.name.endsWith('svg') && root.attributes[prefix ? `xmlns:${prefix}` : 'xmlns'];
    return hasNamespace ? undefined : 'does not start with <svg xmlns="http://www.w3.org/2000/svg">';
  } catch (error) {
    return `is not well-formed${error instanceof XmlError ? ` on line ${error.line}` : ''}`;
  }
}

/** Why a phone would not show this image, as the rest of a sentence. */
export function imageFault(contentType: string, content: Uint8Array): string | undefined {
  const bytes = Buffer.from(content);
  if (contentType === 'image/svg+xml') return svgFault(bytes);
  const bitmap = Object.values(bitmaps).find(({ start }) => start.test(bytes.toString('latin1', 0, 12)));
  if (!bitmap) return 'is not an image';
  return bitmap.isWhole(bytes) ? undefined : 'is cut short';
}

const findAssetFault = memoize(({ contentType, bytes }: Asset) =>
  contentType.startsWith('image/') ? (imageFault(contentType, bytes) ?? '') : '',
);

export function checkImages({ assets }: Project, report: Report): void {
  for (const [name, asset] of assets)
    if (findAssetFault(asset))
      report(
        asset.place,
        'bad-image',
        `${name} ${findAssetFault(asset)}, so it would not show. Export it again.`,
      );
}
