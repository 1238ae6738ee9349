const startOfImage = 0xffd8;
const exifSegment = 0xffe1;
const exifName = 0x45786966;
const orientationTag = 0x0112;

/**
 * Gives a JPEG's EXIF orientation, 1 to 8, and rewrites it in place to 1 (upright).
 * Old web views ignore the tag and new ones obey it; without it, all decode the same pixels.
 */
export function takeOrientation(jpeg: DataView): number {
  try {
    if (jpeg.getUint16(0) !== startOfImage) return 1;
    let segment = 2;
    while (jpeg.getUint16(segment) !== exifSegment || jpeg.getUint32(segment + 4) !== exifName) {
      if (jpeg.getUint8(segment) !== 0xff) return 1;
      segment += 2 + jpeg.getUint16(segment + 2);
    }
    const tiff = segment + 10;
    const isLittleEndian = jpeg.getUint8(tiff) === 0x49;
    const directory = tiff + jpeg.getUint32(tiff + 4, isLittleEndian);
    for (let index = 0; index < jpeg.getUint16(directory, isLittleEndian); index++) {
      const entry = directory + 2 + index * 12;
      if (jpeg.getUint16(entry, isLittleEndian) !== orientationTag) continue;
      const orientation = jpeg.getUint16(entry + 8, isLittleEndian);
      jpeg.setUint16(entry + 8, 1, isLittleEndian);
      return orientation >= 1 && orientation <= 8 ? orientation : 1;
    }
  } catch {
    // The bytes ended before any orientation.
  }
  return 1;
}
