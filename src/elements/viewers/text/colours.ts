import type { Highlight } from '../../../markdown/lazy/highlight.js';
import { Jobs, keepPlainText } from '../../../markdown/view/jobs.js';
import type { ElementShape, Shape } from '../../../markdown/view/patch.js';
import type { Chunk } from './rows.js';

/** Some grammars take quadratic time in the length of a line. */
const LONG_LINE = /^.{1000}/m;
/** Bounds the text that is read again with each chunk. */
const LONGEST_CARRY = 8000;

export interface Run {
  text: string;
  className?: string;
}

interface Coloured {
  /** The runs of each row. Absent in a chunk that stays plain. */
  rows?: Run[][];
  carry: string;
}

const runOf = (shape: Shape): Run =>
  typeof shape === 'string'
    ? { text: shape }
    : { text: (shape as ElementShape).children[0] as string, className: (shape as ElementShape).attributes.class };

function byRow(runs: Run[]): Run[][] {
  let row: Run[] = [];
  const rows = [row];
  for (const run of runs) {
    for (const text of run.text.split(/(?<=\n)/)) {
      row.push({ ...run, text });
      if (text.endsWith('\n')) rows.push((row = []));
    }
  }
  return rows;
}

/** Highlights the chunks that are on show, in short slices. */
export class Colours {
  readonly #coloured = new WeakMap<Chunk, Coloured>();
  readonly #jobs = new Jobs();
  readonly #onChange: () => void;
  #highlight?: Highlight;
  #wanted: readonly Chunk[] = [];

  constructor(language: string, onChange: () => void) {
    this.#onChange = onChange;
    import('../../../markdown/lazy/highlight.js')
      .then(async ({ highlighterFor }) => {
        this.#highlight = await highlighterFor(language);
        this.#jobs.add(this.#colourNext);
      })
      .catch(keepPlainText);
  }

  of(chunk: Chunk): Run[][] | undefined {
    return this.#coloured.get(chunk)?.rows;
  }

  /** `chunks` follow one another in the text. */
  want(chunks: readonly Chunk[]): void {
    this.#wanted = chunks;
    if (this.#highlight && chunks.some((chunk) => !this.#coloured.has(chunk))) this.#jobs.add(this.#colourNext);
  }

  readonly #colourNext = (): boolean => {
    const index = this.#wanted.findIndex((chunk) => !this.#coloured.has(chunk));
    const [before, chunk] = [this.#wanted[index - 1], this.#wanted[index]];
    if (!chunk || !this.#highlight) return false;
    if (!chunk.startsLine || LONG_LINE.test(chunk.text)) {
      this.#coloured.set(chunk, { carry: '' });
      return true;
    }
    const { shapes, carry } = this.#highlight((before && this.#coloured.get(before)?.carry) ?? '', chunk.text);
    this.#coloured.set(chunk, { rows: byRow(shapes.map(runOf)), carry: carry.length > LONGEST_CARRY ? '' : carry });
    this.#onChange();
    return true;
  };
}
