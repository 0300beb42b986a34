import { onOneBaseline, startsColumn, type Piece } from './lines.js';

/** A line of running text is at least this many times as wide as its letters are high. */
const PROSE_WIDTH = 10;
/** Fewer lines than this may be one cell of a table. */
const PROSE_LINES = 6;

/** What was drawn from the top down, before the drawing went back up the page. */
interface Descent {
  pieces: Piece[];
  /** Each line as one piece, with the text of its last. */
  lines: (Piece & { hasColumns?: boolean })[];
}

function toDescents(pieces: readonly Piece[]): Descent[] {
  const descents: Descent[] = [];
  for (const piece of pieces) {
    const line = descents.at(-1)?.lines.at(-1);
    if (line && onOneBaseline(line, piece)) {
      line.hasColumns ||= startsColumn(line, piece);
      line.left = Math.min(line.left, piece.left);
      line.right = Math.max(line.right, piece.right);
      line.text = piece.text;
    } else {
      // The upper half of a fraction goes back up by less than this.
      if (!line || piece.baseline < line.baseline - 2 * line.size) descents.push({ pieces: [], lines: [] });
      descents.at(-1)?.lines.push({ ...piece });
    }
    descents.at(-1)?.pieces.push(piece);
  }
  return descents;
}

const proseOf = ({ lines }: Descent) =>
  lines.filter(({ hasColumns, left, right, size }) => !hasColumns && right - left >= size * PROSE_WIDTH);

/**
 * Splits a page where a new column of running text starts, so that columns are read in turn and not across.
 * The order of drawing tells them from a table, which is drawn by rows or has short cells.
 */
export function toFlows(pieces: readonly Piece[]): Piece[][] {
  const flows: Descent[][] = [];
  let earlier: Piece[] = [];
  for (const descent of toDescents(pieces)) {
    const prose = proseOf(descent);
    const [first] = prose;
    const beside = first
      ? earlier.filter(
          ({ left, right, baseline, size }) =>
            (right <= first.left || left >= first.right) && baseline > first.baseline - size,
        )
      : [];
    const isNewColumn = beside.length >= PROSE_LINES || (beside.length > 0 && prose.length >= PROSE_LINES);
    if (isNewColumn || flows.length === 0) {
      flows.push([]);
      earlier = [];
    }
    flows.at(-1)?.push(descent);
    for (const line of prose) earlier.push(line);
  }
  return flows.map((descents) => descents.flatMap((descent) => descent.pieces));
}
