import { expect, test } from 'vitest';
import { takeOrientation } from './exif';

const bytes = (hex: string) => new DataView(Uint8Array.from(Buffer.from(hex, 'hex')).buffer);
const start = 'ffd8ffe000040000ffe10022457869660000';

test.each([
  ['big-endian', `${start}4d4d002a000000080001011200030000000100060000`, 6],
  ['little-endian', `${start}49492a00080000000100120103000100000008000000`, 8],
])('a %s orientation is read, and then says upright', (_, hex, orientation) => {
  const jpeg = bytes(hex);
  expect(takeOrientation(jpeg)).toBe(orientation);
  expect(takeOrientation(jpeg)).toBe(1);
});

test.each(['', '89504e47', 'ffd8ffe000040000', `${start}4d4d002affffffff`])(
  'bytes without an orientation count as upright: "%s"',
  (hex) => expect(takeOrientation(bytes(hex))).toBe(1),
);
