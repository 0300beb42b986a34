import {
  defaultRangeExtractor,
  elementScroll,
  measureElement,
  observeElementOffset,
  observeElementRect,
  Virtualizer,
  type Range,
} from '@tanstack/virtual-core';
import type { Row } from '../../../chat/transcript.js';
import type { Follow } from './follow.js';

const TYPICAL_ROW = 220;
/** Well under the tallest element that any browser lays out. */
const MAX_ESTIMATED_HEIGHT = 8e6;

export interface RowWindow {
  /** Rows stay in normal flow, so one can grow without a render. `gap` stands for the rows skipped before it. */
  items: { row: Row; position: number; gap: number }[];
  after: number;
  /** Holds the height until new rows are measured. A shorter list, however briefly, would pull the view up. */
  minHeight: number;
}

export const NO_ROWS: RowWindow = { items: [], after: 0, minHeight: 0 };

/** A point in a transcript: so many pixels into a row. */
export interface Place {
  rowId: string;
  offset: number;
}

/** Decides which rows of one transcript are in the DOM, and keeps the view steady as they resize. */
export class VirtualRows {
  readonly #virtualizer: Virtualizer<HTMLElement, HTMLElement>;
  readonly rows: readonly Row[];
  #returning?: Place;
  #firstKey?: string;
  readonly #follow: Follow;
  readonly dispose: () => void;

  /** `changed` is called when the window may have moved. It opens at `place`, or else at the end. */
  constructor(rows: readonly Row[], scroller: HTMLElement, follow: Follow, changed: () => void, place?: Place) {
    this.#returning = place;
    follow.active = true;
    // Reattaching has reset the position, which is not the reader's doing.
    follow.pin();
    this.rows = rows;
    this.#follow = follow;
    this.#virtualizer = new Virtualizer({
      count: 0,
      overscan: 2,
      initialRect: { width: 0, height: scroller.clientHeight || 600 },
      getScrollElement: () => scroller,
      estimateSize: () => Math.min(TYPICAL_ROW, Math.floor(MAX_ESTIMATED_HEIGHT / rows.length)),
      scrollToFn: elementScroll,
      observeElementOffset,
      // Under a hidden ancestor everything measures 0, which must not be taken for the truth.
      observeElementRect: (instance, report) =>
        observeElementRect(instance, (rect) => {
          if (rect.height === 0) return;
          report(rect);
          this.#resized();
        }),
      measureElement: (element, entry, instance) => {
        if (scroller.clientHeight === 0)
          return instance.measurementsCache[instance.indexFromElement(element)]?.size ?? 0;
        if (entry) this.#resized();
        return measureElement(element, entry, instance);
      },
      onChange: changed,
    });
    this.dispose = this.#virtualizer._didMount();
    this.rowsChanged();
  }

  rowsChanged(): void {
    const keys = this.rows.map(({ id }) => id);
    // When earlier rows have been loaded, the row that the reader is at must stay where it is.
    const gainedEarlier = keys[0] !== this.#firstKey && !this.#follow.active;
    this.#firstKey = keys[0];
    const getItemKey = (position: number) => keys[position] ?? -1;
    this.#configure({ count: keys.length, getItemKey, anchorTo: gainedEarlier ? 'end' : 'start' });
    if (gainedEarlier) this.#configure({ anchorTo: 'start' });
  }

  /** The rows to draw: those in view, and those at the `kept` positions wherever they are. */
  window(kept: number[]): RowWindow {
    const following = this.#follow.active;
    this.#virtualizer.shouldAdjustScrollPositionOnItemSizeChange = following ? () => false : undefined;
    this.#configure({
      rangeExtractor: (range) => {
        const inView = defaultRangeExtractor(following ? this.#lastScreenful(range) : range);
        return [...new Set([...inView, ...kept.filter((position) => position >= 0)])].sort((a, b) => a - b);
      },
    });
    let bottom = 0;
    const items = this.#virtualizer.getVirtualItems().flatMap(({ index, start, end }) => {
      const [row, gap] = [this.rows[index], start - bottom];
      bottom = end;
      return row ? { row, position: index, gap } : [];
    });
    const total = this.#virtualizer.getTotalSize();
    return { items, after: total - bottom, minHeight: total };
  }

  /** To be called once the elements of the window have their content. */
  drawn(elements: HTMLElement[]): void {
    // Replacing rows can move the position, and measuring must not take that for the reader.
    this.#follow.pin();
    this.#virtualizer._willUpdate();
    for (const element of [...elements, null]) this.#virtualizer.measureElement(element);
    this.#follow.pin();
    if (this.#returning) void this.#returnTo(this.#returning);
    this.#returning = undefined;
  }

  /** Resolves when the row has come to rest at the top, to whether it got there. */
  scrollTo(position: number): Promise<boolean> {
    this.#follow.active = false;
    return new Promise((onSettled) => this.#virtualizer.scrollToIndex(position, { align: 'start', onSettled }));
  }

  /** Where the reader is, unless following the end. It does not read the DOM, which may be detached. */
  get place(): Place | undefined {
    const top = this.#virtualizer.scrollOffset ?? 0;
    const item = this.#follow.active ? undefined : this.#virtualizer.getVirtualItemForOffset(top);
    return item && { rowId: String(item.key), offset: top - item.start };
  }

  async #returnTo({ rowId, offset }: Place): Promise<void> {
    const position = this.rows.findIndex((row) => row.id === rowId);
    if (position >= 0 && (await this.scrollTo(position))) this.scrollBy(offset);
  }

  scrollBy(pixels: number): void {
    this.#follow.active = false;
    this.#virtualizer.scrollBy(pixels);
  }

  #resized(): void {
    if (!this.#follow.active) return;
    this.#follow.notice();
    this.#follow.pin();
  }

  /** The virtualizer learns of a scroll a frame late, so while following, the range is counted from the end. */
  #lastScreenful(range: Range): Range {
    const { itemSizeCache, scrollRect, options } = this.#virtualizer;
    let startIndex = range.count;
    for (let room = scrollRect?.height ?? 0; room > 0 && startIndex > 0;) {
      room -= itemSizeCache.get(options.getItemKey(--startIndex)) ?? TYPICAL_ROW;
    }
    return { ...range, startIndex, endIndex: range.count - 1, overscan: 0 };
  }

  #configure(options: Partial<Virtualizer<HTMLElement, HTMLElement>['options']>): void {
    this.#virtualizer.setOptions({ ...this.#virtualizer.options, ...options });
  }
}
