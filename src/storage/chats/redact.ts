/** Shorter ones are placeholders such as `ollama`, which are also ordinary words. */
const MIN_SECRET_LENGTH = 12;
const BLANK = '[key]';

const secretsOf = (keys: string[]) => keys.filter(({ length }) => length >= MIN_SECRET_LENGTH);

export const redactJson = (json: string, keys: string[]): string =>
  secretsOf(keys).reduce((rest, key) => rest.replaceAll(JSON.stringify(key).slice(1, -1), BLANK), json);

/** A title is cut short, so it may end in the middle of a key. */
export const redactTitle = (title: string, keys: string[]): string =>
  secretsOf(keys).reduce((text, key) => {
    const rest = text.replaceAll(key, BLANK);
    const at = rest.lastIndexOf(key.slice(0, MIN_SECRET_LENGTH));
    return at >= 0 && key.startsWith(rest.slice(at)) ? rest.slice(0, at) + BLANK : rest;
  }, title);
