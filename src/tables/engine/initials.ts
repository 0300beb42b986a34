import { areApart, isReadApart, type Compare } from './letter-weights.js';
import { isOwnTurn, isStemPast } from './turns.js';

const LATIN_END = 0x180;
const PAST = 1;
const UNDECIDED = 2;

const lettersFrom = (start: number, end: number) =>
  Array.from({ length: end - start }, (_, at) => String.fromCharCode(start + at));

/** Latin letters and accents. A Latin letter that a language joins to any other, it joins to one of these. */
const LATIN_FOLLOWERS = [...lettersFrom(0x20, LATIN_END), ...lettersFrom(0x2b0, 0x370)];

/** The first letters that put a cell past the bound, whatever follows. They settle most cells of most columns. */
export class Initials {
  readonly #bound: string;
  readonly #direction: number;
  readonly #compare: Compare;
  /** By UTF-16 unit, and 0 for one that has not been met. */
  readonly #verdicts = new Uint8Array(0x10000);

  constructor(bound: string, direction: number, lang: string) {
    this.#bound = bound;
    this.#direction = direction;
    this.#compare = new Intl.Collator(lang, { sensitivity: 'base' }).compare;
  }

  isPast(unit: number): boolean {
    return (this.#verdicts[unit] ||= this.#judge(unit) ? PAST : UNDECIDED) === PAST;
  }

  #judge(unit: number): boolean {
    const [letter, compare] = [String.fromCharCode(unit), this.#compare];
    const standsAlone = unit < LATIN_END ? areApart(letter, LATIN_FOLLOWERS, compare) : isOwnTurn(unit);
    return standsAlone && isReadApart('', letter, compare) && isStemPast(letter, this.#bound, this.#direction, compare);
  }
}
