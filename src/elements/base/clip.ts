const SHOWN_CHARACTERS = 500;

/**
 * A cell's text for a single line, where more could not be seen and would only slow down layout.
 * The cut never falls between the halves of a surrogate pair.
 */
export const clip = (text: string): string =>
  text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS).replace(/[\ud800-\udbff]$/, '')}…` : text;
