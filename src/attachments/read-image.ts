import type { ImageBlock } from '../chat/messages.js';
import { LIMITS } from './limits.js';
import { drawScaled } from './draw-scaled.js';
import { Refusal, requireSize } from './refusal.js';

// The strictest provider takes 5 MB of base64, and 8,000 pixels a side.
const SENT_BYTES = 3_750_000;
const SENT_SIDE = 8000;
/** More than any model looks at. */
const SCALED_PIXELS = 6_000_000;

/** The formats that every provider takes. One that is sent under the wrong type fails the request. */
const SIGNATURES = Object.entries({
  'image/png': /^\x89PNG/,
  'image/jpeg': /^\xff\xd8\xff/,
  'image/gif': /^GIF8/,
  'image/webp': /^RIFF.{4}WEBP/s,
});

/** Passes on an image that providers take as it is, and makes a JPEG of any other that the browser can show. */
export async function readImage(file: File): Promise<{ block: ImageBlock; reduced?: true }> {
  requireSize(file, LIMITS.imageBytes);
  const start = String.fromCharCode(...new Uint8Array(await file.slice(0, 12).arrayBuffer()));
  const [mimeType] = SIGNATURES.find(([, signature]) => signature.test(start)) ?? [];
  const bitmap = await createImageBitmap(file);
  try {
    const { width, height } = bitmap;
    if (width * height > LIMITS.imagePixels) throw new Refusal('too-many-pixels', { limit: LIMITS.imagePixels / 1e6 });
    const side = Math.max(width, height);
    if (mimeType && file.size <= SENT_BYTES && side <= SENT_SIDE) return { block: await toBlock(file, mimeType) };

    for (let scale = Math.min(1, SENT_SIDE / side, Math.sqrt(SCALED_PIXELS / (width * height))); ; scale *= 0.7) {
      const jpeg = await toJpeg(bitmap, scale);
      if (jpeg.size <= SENT_BYTES) return { block: await toBlock(jpeg, jpeg.type), reduced: true };
    }
  } finally {
    bitmap.close();
  }
}

function toJpeg(bitmap: ImageBitmap, scale: number): Promise<Blob> {
  const canvas = document.createElement('canvas');
  drawScaled(bitmap, canvas, scale, 'white');
  return new Promise((resolve, reject) => {
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Refusal('unreadable'))), 'image/jpeg', 0.88);
  });
}

function toBlock(image: Blob, mimeType: string): Promise<ImageBlock> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ type: 'image', mimeType, data: (reader.result as string).replace(/^.*?,/, '') });
    reader.onerror = () => reject(new Refusal('unreadable', {}, { cause: reader.error }));
    reader.readAsDataURL(image);
  });
}
