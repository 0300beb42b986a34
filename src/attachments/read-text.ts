import { decode, markedEncoding } from '../tables/import/decode.js';
import type { ReadOptions } from './read.js';
import { Refusal } from './refusal.js';

const SNIFFED_BYTES = 8000;

/** Source code and configuration come under any name, so a file is text unless it shows otherwise. */
async function isBinary(file: File): Promise<boolean> {
  if (file.type.startsWith('text/') || /\.(txt|md|log|json|xml|sql)$/i.test(file.name)) return false;
  const start = await file.slice(0, SNIFFED_BYTES).arrayBuffer();
  return new TextDecoder(await markedEncoding(file)).decode(start).includes('\0');
}

export async function readText(file: File, maxLength: number, options: ReadOptions): Promise<string> {
  if (await isBinary(file)) throw new Refusal('unsupported');
  let text = '';
  for await (const piece of decode(file, options)) {
    text += piece;
    if (text.length > maxLength) throw new Refusal('too-long', { limit: maxLength });
  }
  if (!text.trim()) throw new Refusal('empty');
  return text.replace(/\r\n?/g, '\n');
}
