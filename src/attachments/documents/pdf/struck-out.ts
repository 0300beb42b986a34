// A PDF strikes text out by drawing a line over it. Unmarked, an old price and a new one would read as one number.
import type { Span } from '../marks.js';
import type { Drawing, Letter, Stretch } from './drawing.js';

// As shares of the font's size.
const STRIKE_HEIGHT = { from: 0.15, to: 0.5 };
/** A line that runs further past the letters belongs to a table or a chart. */
const OVERHANG = 0.6;
const SAME_BASELINE = 0.1;
/** In points. Letters are kept in bands of this height, so that a line is compared with those near it only. */
const BAND = 24;

const isWithin = ({ left, right }: Stretch, outer: Stretch) =>
  (left + right) / 2 > outer.left && (left + right) / 2 < outer.right;

function struckBy(line: Stretch, letters: readonly Letter[]): Letter[] {
  const crossed = letters.filter((letter) => {
    const height = (line.y - letter.y) / letter.size;
    return height > STRIKE_HEIGHT.from && height < STRIKE_HEIGHT.to && isWithin(letter, line);
  });
  const startsAtText = crossed.some(({ left, size }) => left - line.left < size * OVERHANG);
  const endsAtText = crossed.some(({ right, size }) => line.right - right < size * OVERHANG);
  // The bar of a fraction may cross the brackets and accents of the line above it.
  const hasWord = crossed.some(({ text }) => /[\p{L}\p{N}]/u.test(text));
  return startsAtText && endsAtText && hasWord ? crossed : [];
}

/** The lines of a reviewer's strike-out, which gives the four corners of the text for each. */
export function linesOfQuads(corners: ArrayLike<number>): Stretch[] {
  return Array.from({ length: corners.length / 8 }, (_, quad) => {
    const [left = 0, top = 0, right = 0, , , bottom = 0] = Array.from(corners).slice(quad * 8);
    return { left, right, y: (top + bottom) / 2 };
  });
}

/** Gives a function that parts a stretch of the page's text into spans, if any of it is struck out. */
export function strikeMarker({ letters, lines }: Drawing): (text: string, place: Stretch) => Span[] | undefined {
  const byHeight = new Map<number, Letter[]>();
  const bandOf = (y: number) => Math.floor(y / BAND);
  for (const letter of letters) {
    const band = byHeight.get(bandOf(letter.y)) ?? [];
    band.push(letter);
    byHeight.set(bandOf(letter.y), band);
  }
  const near = (y: number) => [-1, 0, 1].flatMap((step) => byHeight.get(bandOf(y) + step) ?? []);
  const struck = new Set(lines.flatMap((line) => struckBy(line, near(line.y))));

  return (text, place) => {
    if (struck.size === 0) return undefined;
    const own = near(place.y).filter(
      (letter) => Math.abs(letter.y - place.y) < letter.size * SAME_BASELINE && isWithin(letter, place),
    );
    return own.some((letter) => struck.has(letter)) ? marked(text, own, struck) : undefined;
  };
}

/** Gives nothing if the letters do not spell the text. */
function marked(text: string, letters: Letter[], struck: ReadonlySet<Letter>): Span[] | undefined {
  // A ligature is one letter on the page, and two in the text.
  const lengthOf = (written: string) => written.normalize('NFKC').replace(/\s/g, '').length;
  const marks = letters
    .toSorted((a, b) => a.left - b.left)
    .flatMap((letter) =>
      new Array<Span['mark']>(lengthOf(letter.text)).fill(struck.has(letter) ? 'struck' : undefined),
    );
  if (marks.length !== lengthOf(text)) return undefined;
  let at = 0;
  return Array.from(text, (character): Span => {
    const isGap = lengthOf(character) === 0;
    const mark = isGap ? marks[at - 1] && marks[at] : marks[at];
    at += lengthOf(character);
    return { text: character, mark };
  });
}
