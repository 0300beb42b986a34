import { expect } from '@open-wc/testing';
import { readImage } from '../../src/attachments/read-image.ts';
import { imageSizeFor } from '../../src/models/image-limits.ts';
import { image } from '../support/documents.js';

const bytesOf = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
const GIF = bytesOf('R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7');

async function sent(content, model) {
  const { block, reduced } = await readImage(new File([content], 'a.png', { type: 'image/png' }), imageSizeFor(model));
  const { width, height } = await createImageBitmap(new Blob([bytesOf(block.data)]));
  return { ...block, reduced, width, height };
}

describe('readImage', () => {
  it('passes on a small image, under its true type', async () => {
    const jpeg = await image(8, 8, 'image/jpeg');
    const { mimeType, reduced, data } = await sent(jpeg);
    expect([mimeType, reduced, bytesOf(data).length]).to.eql(['image/jpeg', undefined, jpeg.size]);
  });

  it('scales a screenshot to 2,000 pixels, and keeps it a PNG', async () => {
    const screenshot = new OffscreenCanvas(2880, 1800);
    screenshot.getContext('2d').fillText('Total', 20, 20);
    const expected = { mimeType: 'image/png', reduced: true, width: 2000, height: 1250 };
    expect(await sent(await screenshot.convertToBlob())).to.include(expected);
  });

  it('makes a heavy image light enough for twenty in a request', async () => {
    const { mimeType, data } = await sent(await image(1400, 1400));
    expect(mimeType).to.equal('image/jpeg');
    expect(data.length).to.be.at.most(750_000);
  });

  it('sends no GIF or WebP', async () => {
    expect(await sent(GIF)).to.include({ mimeType: 'image/png', reduced: undefined });
    expect(await sent(await image(8, 8, 'image/webp'))).to.include({ mimeType: 'image/png' });
  });

  it('turns a photo upright, and leaves its Exif data behind', async () => {
    // An APP1 segment whose one tag says "turn by a quarter".
    const exif = bytesOf('/+EAIkV4aWYAAE1NACoAAAAIAAEBEgADAAAAAQAGAAAAAAAA');
    const jpeg = await image(40, 20, 'image/jpeg');
    // A long comment stands for a colour profile, which may come first.
    const comment = Uint8Array.of(0xff, 0xfe, 0x10, 0x02, ...new Array(0x1000).fill(0x20));
    for (const segments of [[exif], [comment, exif]]) {
      // Firefox cannot decode a blob that is made of slices.
      const photo = await new Blob([jpeg.slice(0, 2), ...segments, jpeg.slice(2)]).arrayBuffer();
      const { width, height, data } = await sent(photo);
      expect([width, height, atob(data).includes('Exif')]).to.eql([20, 40, false]);
    }
  });

  it('keeps within a model’s own limits', async () => {
    const inputLimits = { images: { resize: { maxHeight: 100, maxBytes: 4000 } } };
    const { height, data } = await sent(await image(300, 300), { id: 'small', provider: 'lab', inputLimits });
    expect(height).to.be.at.most(100);
    expect(data.length).to.be.at.most(4000);
  });
});
