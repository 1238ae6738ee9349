import { extname } from 'node:path';
import { imageTypes } from '../../schemas/files/folder';
import { own } from '../../schemas/values';
import { LayarError } from '../base/errors';
import { bitmaps, imageFault } from '../compiler/checks/checkImages';

const svgStart = /^(\xef\xbb\xbf)?\s*<(?=[^]*svg[\s>])/;

/** Refuses a file that is not what its name says. Images are also served in a sandbox. */
export function checkImage(name: string, bytes: Uint8Array): void {
  const extension = extname(name).toLowerCase();
  const type = own(imageTypes, extension);
  if (!type)
    throw new LayarError(
      'bad-file',
      `${name} is not an image that phones can show. Use ${Object.keys(imageTypes).join(' ')}.`,
    );
  const content = Buffer.from(bytes).toString('latin1');
  if (!(bitmaps[type]?.start ?? svgStart).test(content))
    throw new LayarError('bad-file', `${name} is not really a ${extension} image.`);
  if (extension === '.svg' && /<(\w+:)?script|\son[a-z]{3,30}\s*=|javascript:/i.test(content))
    throw new LayarError(
      'bad-file',
      `${name} has a script in it. Export it again as a plain SVG, or as a PNG.`,
    );
  const fault = imageFault(type, bytes);
  if (fault) throw new LayarError('bad-file', `${name} ${fault}, so it would not show. Export it again.`);
}
