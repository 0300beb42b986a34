import { parse as parsePartialJson } from 'partial-json';
import { isRecord } from '../shared/checks.js';

/** Arguments are parsed again only once they have grown by this factor, which keeps the total work linear. */
const REPARSE_GROWTH = 1.05;

/** The arguments of a tool call, while their JSON arrives in pieces. */
export class StreamedArguments {
  json = '';
  #parsedLength = 0;
  #readable: Record<string, unknown> = {};

  /** Returns as much as can be read so far. */
  append(delta: string): Record<string, unknown> {
    this.json += delta;
    if (this.json.length <= this.#parsedLength * REPARSE_GROWTH) return this.#readable;
    this.#parsedLength = this.json.length;
    try {
      const parsed: unknown = parsePartialJson(this.json);
      if (isRecord(parsed)) this.#readable = parsed;
    } catch {
      // Not readable yet: the last readable arguments stay on show.
    }
    return this.#readable;
  }

  /** Throws unless the JSON is a whole object. No text at all means no arguments. */
  whole(): Record<string, unknown> {
    const parsed: unknown = JSON.parse(this.json.trim() || '{}');
    if (!isRecord(parsed) || Array.isArray(parsed)) throw new SyntaxError('The arguments are not a JSON object.');
    return parsed;
  }
}
