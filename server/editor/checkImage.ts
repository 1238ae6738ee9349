import { extname } from 'node:path';
import { imageTypes } from '../../schemas/files/folder';
import { own } from '../../schemas/values';

const beginnings: Record<string, RegExp> = {
  'image/png': /^\x89PNG/,
  'image/jpeg': /^\xff\xd8\xff/,
  'image/gif': /^GIF8[79]a/,
  'image/webp': /^RIFF[^]{4}WEBP/,
  'image/svg+xml': /^(\xef\xbb\xbf)?\s*<(?=[^]*svg[\s>])/,
};

/** Refuses a file that is not what its name says. Images are served in a sandbox; this is the second lock. */
export function checkImage(name: string, bytes: Uint8Array): void {
  const extension = extname(name).toLowerCase();
  const type = own(imageTypes, extension);
  if (!type)
    throw new Error(
      `${name} is not an image that phones can show. Use ${Object.keys(imageTypes).join(' ')}.`,
    );
  const content = Buffer.from(bytes).toString('latin1');
  if (!beginnings[type]?.test(content)) throw new Error(`${name} is not really a ${extension} image.`);
  if (extension === '.svg' && /<(\w+:)?script|\son[a-z]{3,30}\s*=|javascript:/i.test(content))
    throw new Error(`${name} has a script in it. Export it again as a plain SVG, or as a PNG.`);
}
