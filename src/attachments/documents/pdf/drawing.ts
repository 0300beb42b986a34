// Where a page draws its letters and its level lines. The text that pdf.js gives has neither.
import { AnnotationMode, OPS, Util, type PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';

/** In the page's own coordinates, where `y` grows upwards. */
export interface Stretch {
  left: number;
  right: number;
  y: number;
}

export interface Letter extends Stretch {
  text: string;
  size: number;
}

export interface Drawing {
  letters: Letter[];
  lines: Stretch[];
}

/** A number moves the pen back, by thousandths of the font's size. */
type Glyph = number | { unicode: string; width: number; isSpace: boolean };

const IDENTITY = [1, 0, 0, 1, 0, 0];
const FIRST_STATE = { toPage: IDENTITY, size: 0, leading: 0, letterSpacing: 0, wordSpacing: 0, scale: 1 };
/** In points. Anything thicker is a box. */
const THICKEST_LINE = 2;

const times = (outer: number[], inner: ArrayLike<number>) => Util.transform(outer, inner) as number[];

function place([a = 1, b = 0, c = 0, d = 1, e = 0, f = 0]: number[], x: number, y: number) {
  return { x: a * x + c * y + e, y: b * x + d * y + f };
}

/** Follows the operators that move the pen, as section 9.4 of the PDF standard has them. */
class Pen implements Drawing {
  readonly letters: Letter[] = [];
  readonly lines: Stretch[] = [];
  #state = { ...FIRST_STATE };
  readonly #saved: (typeof FIRST_STATE)[] = [];
  #lineStart = IDENTITY;
  /** How far the pen is from the start of its line. */
  #advance = 0;

  follow(operator: number, operands: unknown[]): void {
    const state = this.#state;
    const [first = 0, second = 0] = operands as number[];
    switch (operator) {
      case OPS.save:
        this.#saved.push({ ...state });
        break;
      case OPS.paintFormXObjectBegin:
        this.#saved.push({ ...state });
        state.toPage = times(state.toPage, (operands[0] as Float32Array | null) ?? IDENTITY);
        break;
      case OPS.restore:
      case OPS.paintFormXObjectEnd:
        this.#state = this.#saved.pop() ?? state;
        break;
      case OPS.transform:
        state.toPage = times(state.toPage, operands as number[]);
        break;
      case OPS.setFont:
        state.size = second;
        break;
      case OPS.setLeading:
        state.leading = first;
        break;
      case OPS.setCharSpacing:
        state.letterSpacing = first;
        break;
      case OPS.setWordSpacing:
        state.wordSpacing = first;
        break;
      case OPS.setHScale:
        state.scale = first / 100;
        break;
      case OPS.beginText:
        this.#startLine(IDENTITY);
        break;
      case OPS.setTextMatrix:
        this.#startLine(Array.from(operands[0] as Float32Array));
        break;
      case OPS.setLeadingMoveText:
        state.leading = -second;
        this.#moveLine(first, second);
        break;
      case OPS.moveText:
        this.#moveLine(first, second);
        break;
      case OPS.nextLine:
        this.#moveLine(0, -state.leading);
        break;
      case OPS.showText:
        this.#write(operands[0] as Glyph[]);
        break;
      case OPS.constructPath:
        if (first !== OPS.endPath && operands[2]) this.#draw(operands[2] as Float32Array);
    }
  }

  #startLine(matrix: number[]): void {
    this.#lineStart = matrix;
    this.#advance = 0;
  }

  #moveLine(x: number, y: number): void {
    this.#startLine(times(this.#lineStart, [1, 0, 0, 1, x, y]));
  }

  #write(glyphs: Glyph[]): void {
    const { toPage, size, letterSpacing, wordSpacing, scale } = this.#state;
    const matrix = times(toPage, this.#lineStart);
    const unit = (size * scale) / 1000;
    for (const glyph of glyphs) {
      if (typeof glyph === 'number') {
        this.#advance -= glyph * unit;
        continue;
      }
      const start = place(matrix, this.#advance, 0);
      const end = place(matrix, this.#advance + glyph.width * unit, size);
      this.letters.push({ text: glyph.unicode, left: start.x, right: end.x, y: start.y, size: end.y - start.y });
      this.#advance += glyph.width * unit + (letterSpacing + (glyph.isSpace ? wordSpacing : 0)) * scale;
    }
  }

  #draw([left = 0, bottom = 0, right = 0, top = 0]: Float32Array): void {
    const [from, to] = [place(this.#state.toPage, left, bottom), place(this.#state.toPage, right, top)];
    if (Math.abs(to.y - from.y) > THICKEST_LINE) return;
    this.lines.push({ left: Math.min(from.x, to.x), right: Math.max(from.x, to.x), y: (from.y + to.y) / 2 });
  }
}

export async function drawingOf(page: PDFPageProxy): Promise<Drawing> {
  const { fnArray, argsArray } = await page.getOperatorList({ annotationMode: AnnotationMode.DISABLE });
  const pen = new Pen();
  for (const [at, operator] of fnArray.entries()) pen.follow(operator, (argsArray[at] as unknown[] | null) ?? []);
  page.cleanup();
  return pen;
}
