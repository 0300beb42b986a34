/** Shorter keys are placeholders such as `ollama`, which are also ordinary words. */
const MIN_SECRET_LENGTH = 8;
const BLANK = '[key]';

/** Blanks out API keys in text or JSON, also the start of one at the end of a text that was cut short. */
export function redact(text: string, keys: readonly (string | undefined)[]): string {
  for (const key of keys) {
    if (!key || key.length < MIN_SECRET_LENGTH) continue;
    text = text.replaceAll(key, BLANK).replaceAll(JSON.stringify(key).slice(1, -1), BLANK);
    const start = text.lastIndexOf(key.slice(0, MIN_SECRET_LENGTH));
    if (start >= 0 && key.startsWith(text.slice(start))) text = text.slice(0, start) + BLANK;
  }
  return text;
}
