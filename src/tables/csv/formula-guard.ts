// Leading apostrophes are looked past, so text that only resembles a guarded formula gets a guard too. That is what
// makes the guard reversible.
const FORMULA = /^['\n]*(?![+-](?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$)[=+\-@\t\r＝＋－＠]/i;
/** A negative amount as people write it, such as `-1.234,50`, `-3%` or `-$40.00`. It has nothing to run. */
const AMOUNT = /^-\p{Sc}?\d[\d.,]*(?: ?[%\p{Sc}])?$/u;

/** Near enough to spare most cells the expression: nothing in these ranges starts a formula. */
const isDigitOrLetter = (code: number) => (code >= 0x30 && code <= 0x39) || (code >= 0x41 && code < 0xff00);

/** Puts a `'` before text that a spreadsheet would run. Numbers are left alone. */
export const guardFormula = (text: string): string =>
  !isDigitOrLetter(text.charCodeAt(0)) && FORMULA.test(text) && !AMOUNT.test(text) ? `'${text}` : text;

/** The exact inverse of `guardFormula`. */
export const unguardFormula = (text: string): string =>
  text.startsWith("'") && FORMULA.test(text) ? text.slice(1) : text;
