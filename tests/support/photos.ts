import type { Page } from 'playwright';

export const png = {
  name: 'receipt.png',
  mimeType: 'image/png',
  buffer: Buffer.from(
    'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
    'base64',
  ),
};

/** A camera's JPEG: blue with a red top left quarter as stored, an EXIF orientation, and a place among its tags. */
export async function cameraPhoto(page: Page, width: number, height: number, orientation: number) {
  const address = await page.evaluate(
    (size) => {
      const canvas = Object.assign(document.createElement('canvas'), size);
      const context = canvas.getContext('2d')!;
      context.fillStyle = '#00f';
      context.fillRect(0, 0, size.width, size.height);
      context.fillStyle = '#f00';
      context.fillRect(0, 0, size.width / 2, size.height / 2);
      return canvas.toDataURL('image/jpeg');
    },
    { width, height },
  );
  const jpeg = Buffer.from(address.split(',')[1]!, 'base64');
  const tags = Buffer.concat([
    Buffer.from('Exif\0\0MM'),
    Buffer.from(`002a000000080001011200030000000100${`0${orientation}`}000000000000`, 'hex'),
    Buffer.from('GPS 6.2S 106.8E'),
  ]);
  const segment = Buffer.from([0xff, 0xe1, 0, tags.length + 2]);
  const buffer = Buffer.concat([jpeg.subarray(0, 2), segment, tags, jpeg.subarray(2)]);
  return { name: 'IMG_0001.JPG', mimeType: 'image/jpeg', buffer };
}

/** The size of a photo that is on the page, and which of its quarters is red. */
export const measurePhoto = (page: Page, name: string) =>
  page
    .getByRole('button', { name, exact: true })
    .locator('img')
    .evaluate(async (image: HTMLImageElement) => {
      await image.decode();
      const canvas = Object.assign(document.createElement('canvas'), { width: 2, height: 2 });
      const context = canvas.getContext('2d')!;
      context.drawImage(image, 0, 0, 2, 2);
      const { data } = context.getImageData(0, 0, 2, 2);
      const red = ['top left', 'top right', 'bottom left', 'bottom right'].filter(
        (_, at) => data[at * 4]! > 160,
      );
      return { width: image.naturalWidth, height: image.naturalHeight, red: red.join(), src: image.src };
    });
