import { loaded } from '../lazy/extras.js';
import type { MarkdownBlock } from '../parse/blocks.js';
import { codeBlock, codeOf } from './code.js';
import { columnProperties, columnWidths, widest } from './columns.js';
import type { Context } from './context.js';
import { directionAround, directionOf } from './direction.js';
import { formula, formulaSource } from './formula.js';
import { inline } from './inline.js';
import { LongText } from './long-text.js';
import { element, heightGuess, type Attributes, type Shape } from './patch.js';

// Long content is drawn in chunks, so that the browser can skip layout and paint for those off screen.
const CHUNK_HEIGHT = 40;
const CHUNK_ITEMS = 50;
const CHUNK_ROWS = 25;

const linesIn = (blocks: MarkdownBlock[]) => blocks.reduce((sum, { height }) => sum + height, 0);

const chunkAttributes = (blocks: MarkdownBlock[]): Attributes => ({ class: 'chunk', ...heightGuess(linesIn(blocks)) });

/** Keeps the room of so many lines, which are drawn in a later task. */
export const pendingChunk = (lines: number): Shape =>
  element('div', [], { class: 'chunk pending', ...heightGuess(lines) });

function chunkRanges(blocks: MarkdownBlock[]): { start: number; end: number; last: MarkdownBlock }[] {
  const ranges = [];
  let [start, end, height] = [0, 0, 0];
  for (const last of blocks) {
    end++;
    height += last.height;
    if (height < CHUNK_HEIGHT && end < blocks.length) continue;
    ranges.push({ start, end, last });
    [start, height] = [end, 0];
  }
  return ranges;
}

function remember<Value>(cache: WeakMap<MarkdownBlock, Value>, key: MarkdownBlock, make: () => Value): Value {
  const value = cache.get(key) ?? make();
  cache.set(key, value);
  return value;
}

/** Turns blocks into shapes. A finished block gives the same shapes each time, without being looked at again. */
export class Renderer {
  readonly #context: Context;
  readonly #longText: LongText;
  readonly #blocks = new WeakMap<MarkdownBlock, Shape[]>();
  // Chunks are known by their last block: blocks are frozen in order, so the same last one means the same chunk.
  readonly #chunks = new WeakMap<MarkdownBlock, Shape[]>();
  readonly #widths = new WeakMap<MarkdownBlock, number[]>();
  /** Text with no bracket in it, which no link definition can change. */
  readonly #unlinked: WeakMap<MarkdownBlock, Shape[]>;

  /** `previous` differs from this one only in its link definitions. */
  constructor(context: Context, previous?: Renderer) {
    this.#context = context;
    this.#longText = new LongText(context);
    this.#unlinked = previous ? previous.#unlinked : new WeakMap();
  }

  /**
   * The children of a block that holds other blocks. The first screenful needs no wrapper.
   * Of the other chunks that are new, only the last `limit` are drawn, and the rest keep their room.
   */
  flow({ children }: MarkdownBlock, limit = Infinity): Shape[] {
    let allowance = limit;
    const fromEnd = chunkRanges(children)
      .reverse()
      .map(({ start, end, last }) => {
        const known = this.#chunks.get(last);
        if (known) return known;
        const blocks = children.slice(start, end);
        if (start > 0 && allowance-- <= 0) return [pendingChunk(linesIn(blocks))];
        const shapes = start > 0 ? [element('div', this.#all(blocks), chunkAttributes(blocks))] : this.#all(blocks);
        this.#chunks.set(last, shapes);
        return shapes;
      });
    return fromEnd.reverse().flat();
  }

  #all(blocks: MarkdownBlock[]): Shape[] {
    return blocks.flatMap((block) => {
      const cache = block.source && !block.source.includes(']') ? this.#unlinked : this.#blocks;
      return remember(cache, block, () => this.#shapes(block));
    });
  }

  #shapes(block: MarkdownBlock): Shape[] {
    const { tag, source, info, live } = block;
    const context = this.#context;
    const extra = loaded.extras?.container(block, context, (parent) => this.flow(parent));
    if (extra) return [extra];
    switch (tag) {
      case 'definition':
        return context.references[info] ? [] : [element('p', inline(source, context))];
      case 'fence':
      case 'code':
        return [
          info === 'math' && !live ? element('p', [formula(codeOf(block), true, context)]) : codeBlock(block, context),
        ];
      case 'maths':
        return [element('p', [live ? formulaSource(source, true) : formula(source, true, context)])];
      case 'blockquote':
        return [element(tag, this.flow(block), { dir: directionAround(block.children) })];
      case 'ul':
      case 'ol':
        return this.#list(block);
      case 'table':
        return [this.#table(block)];
      case 'tr':
        return [element(tag, this.#all(block.children))];
      case 'th':
      case 'td':
        return [
          element(tag, inline(source, context, { live, cell: true }), {
            class: info || undefined,
            dir: directionOf(source),
          }),
        ];
      default:
        return [
          element(tag, [...(info ? [this.#checkbox(info !== ' ')] : []), ...this.#longText.shapes(block)], {
            dir: directionOf(source),
          }),
        ];
    }
  }

  #checkbox(done: boolean): Shape {
    const { taskDone, taskOpen } = this.#context.labels;
    const state = done ? { checked: '', 'aria-label': taskDone } : { 'aria-label': taskOpen };
    return element('input', [], { type: 'checkbox', disabled: '', ...state });
  }

  #inChunks<Value>(
    blocks: MarkdownBlock[],
    size: number,
    cache: WeakMap<MarkdownBlock, Value>,
    make: (chunk: MarkdownBlock[], start: number) => Value,
  ): Value[] {
    const values: Value[] = [];
    for (let start = 0; start < blocks.length; start += size) {
      const last = blocks[Math.min(start + size, blocks.length) - 1];
      if (last) values.push(remember(cache, last, () => make(blocks.slice(start, start + size), start)));
    }
    return values;
  }

  /** Items show the numbers that were written, unless they all say 1 and leave the counting to us. */
  #item(item: MarkdownBlock, first: number): Shape[] {
    const { info, children } = item;
    const value = !info || (first <= 1 && Number(info) === first) ? undefined : info;
    const isTask = children[0]?.tag === 'p' && children[0].info;
    return remember(this.#blocks, item, () => [
      element('li', this.flow(item), { class: isTask ? 'task' : undefined, value }),
    ]);
  }

  /** A list may hold nothing but items, so each chunk is a list of its own that goes on counting. */
  #list({ tag, info, children }: MarkdownBlock): Shape[] {
    const first = Number(children[0]?.info);
    return this.#inChunks(children, CHUNK_ITEMS, this.#chunks, (items, start) => [
      element(
        tag,
        items.flatMap((item) => this.#item(item, first)),
        {
          dir: directionAround(items),
          'data-sign': info === '+' ? info : undefined,
          ...(start > 0 && chunkAttributes(items)),
          ...(tag === 'ol' && {
            start: first + start === 1 ? undefined : String(first + start),
            '--_digits': String(
              Math.max(String(first + start + items.length - 1).length, ...items.map((item) => item.info.length)),
            ),
          }),
        },
      ),
    ]).flat();
  }

  /** The browser sizes a short table's columns. That takes every row each time, so a long one gets fixed columns. */
  #table({ children }: MarkdownBlock): Shape {
    const [head, rows] = [children.slice(0, 1), children.slice(1)];
    const bodies = this.#inChunks(rows, CHUNK_ROWS, this.#chunks, (chunk) => [
      element('tbody', this.#all(chunk), chunkAttributes(chunk)),
    ]).flat();
    const widths = () =>
      this.#inChunks(rows, CHUNK_ROWS, this.#widths, columnWidths).reduce(widest, columnWidths(head));
    const table = element('table', [element('thead', this.#all(head)), ...bodies], {
      part: 'table',
      ...(bodies.length > 1 && { class: 'long', ...columnProperties(widths()) }),
    });
    const label = this.#context.labels.table;
    return element('div', [table], {
      class: 'table',
      part: 'table-frame',
      dir: directionAround(children),
      tabindex: '0',
      role: 'group',
      'aria-label': label,
    });
  }
}
