import type { Highlight, keepingSelection } from '../lazy/highlight.js';
import type { MarkdownBlock } from '../parse/blocks.js';
import type { Context } from './context.js';
import { keepPlainText, type Jobs } from './jobs.js';
import { element, patch, type Drawn, type Shape } from './patch.js';

const CHUNK_LINES = 24;
/** Some grammars take quadratic time in the length of a line. */
const LONGEST_LINE = 1000;
/** Bounds the text that is read again in each step. */
const LONGEST_CARRY = 8000;

interface Chunk {
  /** The same last line means the same lines, since lines are frozen in order. */
  lastLine: MarkdownBlock | undefined;
  text: string;
  shape: Shape;
  /** Set once highlighted: the text that the next chunk must be read with, because a comment or string runs on. */
  carry?: string;
}

const chunkShape = (children: Shape[]) => element('span', children, { class: 'chunk' });

/** The lines of a code block in chunks, each highlighted once it or the grammar arrives. */
class CodeLines {
  readonly node = document.createElement('code');
  readonly #drawn: Drawn[] = [];
  readonly #chunks: Chunk[] = [];
  #language = '';
  #highlight?: Highlight;
  #keepingSelection?: typeof keepingSelection;

  constructor(readonly jobs: Jobs) {}

  show({ children: lines, info }: MarkdownBlock): void {
    // The name may be half written until a line follows it.
    if (lines.length > 0 && info !== this.#language) this.#load(info);
    const count = Math.ceil(lines.length / CHUNK_LINES);
    this.#chunks.splice(count);
    for (let index = 0; index < count; index++) {
      const end = Math.min(lines.length, (index + 1) * CHUNK_LINES);
      const before = this.#chunks[index];
      const lastLine = lines[end - 1];
      if (before?.lastLine === lastLine) continue;
      const text = lines.slice(index * CHUNK_LINES, end).reduce((all, line) => `${all}${line.source}\n`, '');
      if (before?.text === text) {
        before.lastLine = lastLine;
        continue;
      }
      this.#chunks.splice(index, Infinity, { lastLine, text, shape: chunkShape([text]) });
      // Plain text in between would be laid out for nothing, and would replace the nodes that a selection holds on to.
      const followed = before ?? (index === count - 1 ? this.#chunks[index - 1] : undefined);
      if (followed?.carry !== undefined) this.#colour(index);
    }
    this.#draw();
    if (this.#highlight) this.jobs.add(this.#colourNext);
  }

  #load(language: string): void {
    this.#language = language;
    this.#highlight = undefined;
    this.#chunks.length = 0;
    if (!language) return;
    import('../lazy/highlight.js')
      .then(async ({ highlighterFor, keepingSelection }) => {
        const highlight = await highlighterFor(language);
        if (language !== this.#language || !highlight) return;
        this.#highlight = highlight;
        this.#keepingSelection = keepingSelection;
        this.jobs.add(this.#colourNext);
      })
      .catch(keepPlainText);
  }

  readonly #colourNext = (): boolean => {
    const index = this.#chunks.findIndex(({ carry }) => carry === undefined);
    if (index < 0 || !this.#highlight) return false;
    this.#colour(index);
    this.#keepingSelection?.(this.node, () => this.#draw());
    return true;
  };

  #colour(index: number): void {
    const chunk = this.#chunks[index];
    if (!chunk || !this.#highlight) return;
    chunk.carry = '';
    if (chunk.text.split('\n').some((line) => line.length > LONGEST_LINE)) return;
    const carried = this.#chunks[index - 1]?.carry ?? '';
    const { shapes, carry } = this.#highlight(carried, chunk.text);
    chunk.shape = chunkShape(shapes);
    if (carry.length <= LONGEST_CARRY) chunk.carry = carry;
  }

  #draw(): void {
    patch(
      this.node,
      this.#drawn,
      this.#chunks.map(({ shape }) => shape),
    );
  }
}

const views = new WeakMap<Node, CodeLines>();

export const codeOf = ({ children }: MarkdownBlock): string => children.map(({ source }) => source).join('\n');

export function codeBlock(block: MarkdownBlock, { labels, copyButton, jobs, loadDiagrams }: Context): Shape {
  const lines: Shape = {
    key: 'lines',
    create() {
      const view = new CodeLines(jobs);
      views.set(view.node, view);
      view.show(block);
      return view.node;
    },
    update: (node) => views.get(node)?.show(block),
  };
  const copy: Shape = {
    key: labels.copyCode,
    create() {
      const button: Node = copyButton(() => button.parentElement?.nextSibling?.textContent?.slice(0, -1) ?? '');
      return button;
    },
  };
  let body = element('pre', [lines], { tabindex: '0', role: 'group', 'aria-label': labels.code, part: 'code' });
  if (loadDiagrams && block.info.toLowerCase() === 'mermaid') {
    loadDiagrams().catch(keepPlainText);
    body = element('viewer-inline-diagram', [body], {
      label: labels.diagram,
      source: block.live ? undefined : codeOf(block),
    });
  }
  const header = element('div', [element('span', [block.info]), copy], { class: 'code-header', part: 'code-header' });
  return element('div', [header, body], { class: 'code-block', part: 'code-block' });
}
