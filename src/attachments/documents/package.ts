import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { strFromU8, strToU8, zipSync } from 'fflate';
import { LIMITS } from '../limits.js';
import { Refusal } from '../refusal.js';

/** The XML files of an Office document, by path. */
export type Parts = Map<string, string>;

/** How a compound file starts: the container of encrypted documents, and of those from before 2007. */
const COMPOUND_FILE = [0xd0, 0xcf, 0x11, 0xe0];
const MAX_ENTRIES = 20_000;

/** Unpacks within the limit. zip.js stops an entry that outgrows its declared size, so those sizes can be trusted. */
export async function unpack(file: Blob): Promise<Parts> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (COMPOUND_FILE.every((byte, index) => byte === bytes[index])) throw new Refusal('encrypted');

  const zip = new ZipReader(new Uint8ArrayReader(bytes), { useWebWorkers: false, checkCrc32: true });
  const entries = (await zip.getEntries()).filter(({ filename }) => /\.(xml|rels)$/i.test(filename));
  if (entries.some(({ encrypted }) => encrypted)) throw new Refusal('encrypted');
  const size = entries.reduce((sum, { uncompressedSize }) => sum + uncompressedSize, 0);
  if (size > LIMITS.unpackedBytes || entries.length > MAX_ENTRIES) {
    throw new Refusal('unpacks-too-large', { bytes: LIMITS.unpackedBytes });
  }

  const parts: Parts = new Map();
  for (const entry of entries) {
    if (!entry.directory) parts.set(entry.filename, strFromU8(await entry.getData(new Uint8ArrayWriter())));
  }
  return parts;
}

/** An uncompressed archive for a library that unzips by itself, with no limit of its own. */
export function repack(parts: Parts, edit: (xml: string) => string): ArrayBuffer {
  const files = [...parts].map(([path, xml]) => [path, strToU8(edit(xml))] as const);
  return zipSync(Object.fromEntries(files), { level: 0 }).buffer;
}
