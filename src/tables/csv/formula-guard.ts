// Leading apostrophes are looked past, so text that only resembles a guarded formula gets a guard too. That is what
// makes the guard reversible.
const FORMULA = /^['\n]*(?![+-](?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$)[=+\-@\t\r＝＋－＠]/i;

/** Near enough to spare most cells the expression: nothing in these ranges starts a formula. */
const isDigitOrLetter = (code: number) => (code >= 0x30 && code <= 0x39) || (code >= 0x41 && code < 0xff00);

/** Puts a `'` before text that a spreadsheet would run. Plain numbers are left alone. */
export const guardFormula = (text: string): string =>
  !isDigitOrLetter(text.charCodeAt(0)) && FORMULA.test(text) ? `'${text}` : text;

/** The exact inverse of `guardFormula`. */
export const unguardFormula = (text: string): string =>
  text.startsWith("'") && FORMULA.test(text) ? text.slice(1) : text;
