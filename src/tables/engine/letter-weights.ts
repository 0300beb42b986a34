/* eslint-disable @typescript-eslint/no-non-null-assertion -- Typed arrays, read within their bounds. */
import { where, type Column } from './column.js';

/** Pairs are tracked for this many letters, a bit each. Those met later are rare, and count as irregular. */
const PAIRED_LETTERS = 8192;
/** Every collation puts it after all else. */
export const LAST_LETTER = '\uffff';
/** The combining grapheme joiner has no weight, and keeps a collation from reading its neighbours as one. */
const APART = '\u034f';

export type Compare = Intl.Collator['compare'];

export interface Weights {
  /** From 1, by UTF-16 unit, and equal for letters that differ only in case or accent. */
  of: Uint32Array;
  radix: number;
  /** The rows that their weights may put in the wrong place. Any two others are in the language's order. */
  irregularRows: Uint32Array;
}

/** The order in `lang` of the letters that these cells use. */
export function letterWeights(column: Column, rows: Uint32Array, lang: string): Weights {
  const { compare } = new Intl.Collator(lang, { sensitivity: 'base' });
  const followers = followersOfLetters(column, rows);
  const of = new Uint32Array(0x10000);
  /** By unit: 1 for a letter that is irregular anywhere, and 2 for one that begins an irregular pair. */
  const marks = new Uint8Array(0x10000);
  const pairs = new Set<string>();
  let [weight, previous, lastRegular] = [0, '', ''];
  for (const letter of [...followers.keys()].sort(compare)) {
    if (weight === 0 || compare(letter, previous) !== 0) {
      // This exposes a letter that is ignored, and one that counts as several, as `ß` does for `ss`.
      const isOwnLetter = compare(lastRegular && lastRegular + LAST_LETTER, letter) < 0;
      if (isOwnLetter) lastRegular = letter;
      weight++;
      previous = letter;
    }
    const unit = letter.charCodeAt(0);
    const next = followers.get(letter);
    of[unit] = weight;
    if (!next || previous !== lastRegular || isInsideLetter(letter, compare)) marks[unit] = 1;
    else {
      for (const second of joinedWith(letter, next, compare)) {
        pairs.add(letter + second);
        marks[unit] = 2;
      }
    }
  }

  const isIrregular = (text: string, start: number, end: number) => {
    for (let at = start; at < end; at++) {
      const mark = marks[text.charCodeAt(at)];
      if (mark === 1 || (mark === 2 && pairs.has(text.slice(at, at + 2)))) return 1;
    }
    return 0;
  };
  const irregularRows = marks.some(Boolean)
    ? where(rows, (row) => column.read(row, isIrregular) === 1)
    : new Uint32Array();
  return { of, radix: weight + 1, irregularRows };
}

/** Each letter of the cells, with those that come straight after it. They are not tracked for half of an emoji. */
function followersOfLetters(column: Column, rows: Uint32Array): Map<string, string[] | undefined> {
  const numbers = new Uint32Array(0x10000);
  const letters = [''];
  const followers: string[][] = [[]];
  /** For each letter, a bit for each of its followers. */
  const seen = [new Uint8Array(PAIRED_LETTERS / 8)];
  const collect = (text: string, start: number, end: number) => {
    for (let at = start, before = 0; at < end; at++) {
      const unit = text.charCodeAt(at);
      if (!numbers[unit]) {
        numbers[unit] = letters.push(text.charAt(at)) - 1;
        followers.push([]);
        if (seen.length < PAIRED_LETTERS) seen.push(new Uint8Array(PAIRED_LETTERS / 8));
      }
      const number = numbers[unit] < PAIRED_LETTERS ? numbers[unit] : 0;
      const bits = seen[before]!;
      if (!(bits[number >>> 3]! & (1 << (number & 7)))) {
        bits[number >>> 3]! |= 1 << (number & 7);
        followers[before]!.push(letters[number]!);
      }
      before = number;
    }
    return 0;
  };
  for (let at = 0; at < rows.length; at++) column.read(rows[at]!, collect);
  const isTracked = (letter: string, number: number) => number < PAIRED_LETTERS && !/\p{Surrogate}/u.test(letter);
  return new Map(
    letters.slice(1).map((letter, at) => [letter, isTracked(letter, at + 1) ? followers[at + 1] : undefined]),
  );
}

/** Breton reads `c'h` as one letter, which neither of its pairs shows. */
const isInsideLetter = (character: string, compare: Compare) =>
  `'’ʼ`.includes(character) && !isReadApart('', `c${character}h`, compare);

/** Whether none of `seconds` is read together with `first`, as Czech `ch` or `重庆` are. It takes one comparison. */
export const areApart = (first: string, seconds: string[], compare: Compare): boolean =>
  compare(first + seconds.join(APART + first), first + APART + seconds.join(APART + first + APART)) === 0;

/** Which of `seconds` are read together with `first`. */
const joinedWith = (first: string, seconds: string[], compare: Compare): string[] =>
  areApart(first, seconds, compare) ? [] : seconds.filter((second) => !areApart(first, [second], compare));

/**
 * Whether each of `letters` is read on its own when they follow `before`. An ignored letter or a row of accents may
 * hide a later one that is not, as in a Swedish `å` with another accent before its ring.
 */
export const isReadApart = (before: string, letters: string, compare: Compare): boolean =>
  !/\p{M}{2}|[\p{Cc}\p{Cf}]/u.test(letters) && compare(before + letters, before + letters.split('').join(APART)) === 0;
