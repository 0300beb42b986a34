import type { ImageBlock } from '../chat/messages.js';
import type { ImageSize } from '../models/image-limits.js';
import { drawScaled } from './draw-scaled.js';
import { LIMITS } from './limits.js';
import { Refusal, requireSize } from './refusal.js';

/** Exif may follow a colour profile or a thumbnail. */
const HEADER_BYTES = 262_144;
const JPEG_QUALITIES = [0.88, 0.7];
/** By how much each side shrinks while the image is still too heavy. */
const SHRINK = 0.8;

const base64Length = ({ size }: Blob) => Math.ceil(size / 3) * 4;

/** By its first bytes, since an image that is sent under the wrong type fails the request. */
async function sniff(file: Blob): Promise<{ isJpeg: boolean; sendableAs?: string }> {
  const start = new TextDecoder('latin1').decode(await file.slice(0, HEADER_BYTES).arrayBuffer());
  if (start.startsWith('PNG\r\n', 1)) return { isJpeg: false, sendableAs: 'image/png' };
  if (!start.startsWith('\xff\xd8\xff')) return { isJpeg: false };
  // A camera notes in Exif which way is up, and where it was. Not every provider heeds the first, or needs the second.
  return { isJpeg: true, sendableAs: start.includes('Exif\0') ? undefined : 'image/jpeg' };
}

/** Makes a PNG or JPEG within `size`, of any image that the browser can show. Every provider takes those two. */
export async function readImage(file: File, size: ImageSize): Promise<{ block: ImageBlock; reduced?: true }> {
  requireSize(file, LIMITS.imageBytes);
  const { isJpeg, sendableAs } = await sniff(file);
  const bitmap = await createImageBitmap(file);
  try {
    const { width, height } = bitmap;
    if (width * height > LIMITS.imagePixels) throw new Refusal('too-many-pixels', { limit: LIMITS.imagePixels / 1e6 });
    const scale = Math.min(1, size.maxWidth / width, size.maxHeight / height);
    const isWithin = scale === 1 && base64Length(file) <= size.maxBytes;
    if (sendableAs && isWithin) return { block: await toBlock(file, sendableAs) };

    for await (const image of encodings(bitmap, scale, isJpeg)) {
      if (base64Length(image) > size.maxBytes) continue;
      return { block: await toBlock(image, image.type), ...(!isWithin && { reduced: true }) };
    }
    throw new Refusal('too-large', { bytes: size.maxBytes });
  } finally {
    bitmap.close();
  }
}

/** Ever smaller files. A PNG comes first, because it keeps a screenshot's text sharp. */
async function* encodings(bitmap: ImageBitmap, largestScale: number, isPhoto: boolean): AsyncGenerator<Blob> {
  const canvas = document.createElement('canvas');
  if (!isPhoto) {
    drawScaled(bitmap, canvas, largestScale);
    yield encode(canvas, 'image/png');
  }
  for (let scale = largestScale; Math.max(bitmap.width, bitmap.height) * scale >= 1; scale *= SHRINK) {
    drawScaled(bitmap, canvas, scale, 'white');
    for (const quality of JPEG_QUALITIES) yield encode(canvas, 'image/jpeg', quality);
  }
}

function encode(canvas: HTMLCanvasElement, type: string, quality?: number): Promise<Blob> {
  return new Promise((resolve, reject) => {
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Refusal('unreadable'))), type, quality);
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
