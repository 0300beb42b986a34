import { isReadApart, LAST_LETTER, type Compare } from './letter-weights.js';

const SLOT_BITS = 16;
const SEEN_ONCE = 1;
const LEADS_PAST = 2;
const UNDECIDED = 3;

/** Pinyin order reads these together with the next ideograph, in `重庆`, `沈阳` and `藏文`. No order does so with others. */
export const WORD_STARTS = new Set(Array.from('重沈藏', (letter) => letter.charCodeAt(0)));

/** An ideograph is a turn on its own, since three in a row seldom come again. */
export const isOwnTurn = (unit: number): boolean => unit >= 0x4e00 && unit <= 0x9fff && !WORD_STARTS.has(unit);

/** Whether `stem` sorts past `bound` with any letters after it that are read on their own. */
export const isStemPast = (stem: string, bound: string, direction: number, compare: Compare): boolean =>
  direction > 0 ? compare(stem, bound) > 0 : compare(stem + LAST_LETTER, bound) < 0;

const unitAt = (text: string, at: number, end: number) => (at < end ? text.charCodeAt(at) : 0);

/** Multiplying by large odd numbers mixes every bit of a key into the top ones. */
const slotOf = (head: number, tail: number) =>
  Math.imul(Math.imul(head, 0x5bd1e995) + tail, 0x9e3779b1) >>> (32 - SLOT_BITS);

/**
 * A turn is the first few letters with which a cell parts from the bound. Most turns put every cell that takes them past
 * the bound, whatever follows, so the collator is asked once for each turn and not for each cell.
 */
export class Turns {
  readonly #bound: string;
  readonly #direction: number;
  readonly #compare: Compare;
  // A hash table in which each slot holds the key of the last turn that fell on it, and what is known of that turn.
  readonly #heads = new Int32Array(2 ** SLOT_BITS);
  readonly #tails = new Int32Array(2 ** SLOT_BITS);
  readonly #verdicts = new Uint8Array(2 ** SLOT_BITS);

  constructor(bound: string, direction: number, lang: string) {
    this.#bound = bound;
    this.#direction = direction;
    this.#compare = new Intl.Collator(lang, { sensitivity: 'base' }).compare;
  }

  /** For a cell that has `shared` letters in common with the bound, and then `text` from `at` up to `end`. */
  leadsPast(shared: number, text: string, at: number, end: number): boolean {
    if (at === end || shared > 0xffff) return false;
    // The turn and its place make a key of two numbers, so that no string is cut out.
    const first = text.charCodeAt(at);
    const turnEnd = Math.min(end, at + (isOwnTurn(first) ? 1 : 3));
    const head = (shared << 16) | first;
    const tail = (unitAt(text, at + 1, turnEnd) << 16) | unitAt(text, at + 2, turnEnd);
    const slot = slotOf(head, tail);
    const verdicts = this.#verdicts;
    if (this.#heads[slot] !== head || this.#tails[slot] !== tail) {
      // Many turns never come again, and are not worth judging.
      this.#heads[slot] = head;
      this.#tails[slot] = tail;
      verdicts[slot] = SEEN_ONCE;
    } else if (verdicts[slot] === SEEN_ONCE) {
      const turn = text.slice(at, turnEnd);
      verdicts[slot] = this.#judge(this.#bound.slice(0, shared), turn) ? LEADS_PAST : UNDECIDED;
    }
    return verdicts[slot] === LEADS_PAST;
  }

  /** The turn's first letter decides, unless the language reads it together with those that follow. */
  #judge(shared: string, turn: string): boolean {
    const compare = this.#compare;
    const isPast = isStemPast(shared + turn.charAt(0), this.#bound, this.#direction, compare);
    return isPast && isReadApart(shared, turn, compare);
  }
}
