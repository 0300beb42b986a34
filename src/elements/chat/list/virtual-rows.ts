import { textOf } from '../../../chat/messages.js';
import type { Row } from '../../../chat/row.js';
import type { Follow } from './follow.js';
import { RowLayout, type Span } from './row-layout.js';

/** After this long without movement, the reader has stopped scrolling. */
const REST_MS = 300;
/** How far off the scrollbar may stay, as a share of the way from the start. */
const TOLERANCE = 0.1;
/** At the end, so many rows above the view are not worth a redraw to take away. */
const SPARE_ROWS = 2;
/** For a list that is not laid out yet. */
const TYPICAL_VIEW = 600;
/** Of a row's height, when its text is plain and the column wide. */
const CHARACTERS_PER_PIXEL = 5;

export interface DrawnRow {
  row: Row;
  position: number;
  /** Whether it is only kept, and so lies outside the flow of the rows around the view. */
  isAway: boolean;
}

/** A point in a transcript: so many pixels into a row. */
export interface Place {
  rowId: string;
  offset: number;
}

const areApart = (a: Span, b: Span) => a.start > b.end || a.end < b.start;

/** In the element's own pixels, whatever zooms or scales it. The margins of neighbours overlap. */
function heightOf(element: Element): number {
  const { height, marginTop, marginBottom } = getComputedStyle(element);
  return (parseFloat(height) || 0) + Math.max(parseFloat(marginTop), parseFloat(marginBottom));
}

/**
 * Decides which rows of one transcript are in the DOM, and keeps the view steady as they are measured and resized.
 * It does so by changing the gap above them. Setting the scroll position would end a smooth wheel step or a glide on
 * iOS, so that waits until the reader rests, or until the gap has run out.
 */
export class VirtualRows {
  readonly #rows: readonly Row[];
  readonly #scroller: HTMLElement;
  readonly #follow: Follow;
  readonly #redraw: () => void;
  readonly #layout: RowLayout;
  readonly #observer = new ResizeObserver(() => this.#onResize());
  readonly #listening = new AbortController();
  /** As last seen while the list was shown. */
  readonly #view: { top: number; height: number };
  #container?: HTMLElement;
  #elements = new Map<HTMLElement, number>();
  /** Of the rows and their gaps, as last arranged. */
  #height = 0;
  #hasNewRows = true;
  /** Set until the view has been put this many pixels into the anchor. */
  #wantedOffset?: number;
  #onArrival: (() => void)[] = [];
  #isTouched = false;
  /** From a delivery of sizes until the next frame: the rows that wait to be observed. */
  #unobserved?: HTMLElement[];
  #restTimer?: ReturnType<typeof setTimeout>;

  /** It opens at the end. `redraw` must lead to a call of `window`, and then of `drawn`. */
  constructor(rows: readonly Row[], scroller: HTMLElement, follow: Follow, redraw: () => void) {
    this.#rows = rows;
    // So that a long last reply, which fills the view, is drawn alone.
    this.#layout = new RowLayout(textOf(rows.at(-1)?.entry.message ?? {}).length / CHARACTERS_PER_PIXEL);
    this.#scroller = scroller;
    this.#follow = follow;
    this.#redraw = redraw;
    this.#view = { top: 0, height: scroller.clientHeight || TYPICAL_VIEW };
    follow.active = true;
    // Reattaching has reset the position, which is not the reader's doing.
    follow.pin();
    this.#observer.observe(scroller);
    const options = { passive: true, signal: this.#listening.signal };
    scroller.addEventListener('scroll', () => this.#onScroll(), options);
    for (const type of ['touchstart', 'touchend', 'touchcancel'] as const) {
      scroller.addEventListener(type, ({ touches }) => this.#onTouch(touches.length > 0), options);
    }
  }

  /** Where the reader is, unless following the end. It does not read the DOM, which may be detached. */
  get place(): Place | undefined {
    const { id, top } = this.#layout.anchor;
    if (this.#follow.active || id === undefined) return undefined;
    return { rowId: id, offset: this.#wantedOffset ?? this.#view.top - top };
  }

  dispose(): void {
    this.#listening.abort();
    this.#observer.disconnect();
    clearTimeout(this.#restTimer);
    this.#arrive();
  }

  rowsChanged(): void {
    this.#hasNewRows = true;
  }

  /** The rows to draw: those in and near the view, and the `kept` ones wherever they are. */
  window(kept: readonly (Row | undefined)[]): DrawnRow[] {
    this.#holdHeight();
    if (this.#takeRows()) this.#layout.drawn = this.#wantedSpan();
    const { start, end } = this.#layout.drawn;
    const positions = new Set(Array.from({ length: end - start }, (_, step) => start + step));
    for (const row of kept) if (row) positions.add(this.#rows.lastIndexOf(row));
    return [...positions]
      .sort((a, b) => a - b)
      .flatMap((position) => {
        const row = this.#rows[position];
        return row ? { row, position, isAway: position < start || position >= end } : [];
      });
  }

  /** To be called once the children of `container`, which are the rows of the window, have their content. */
  drawn(container: HTMLElement, window: readonly DrawnRow[]): void {
    const previous = this.#elements;
    this.#container = container;
    this.#elements = new Map(window.map(({ position }, at) => [container.children[at] as HTMLElement, position]));
    for (const element of previous.keys()) if (!this.#elements.has(element)) this.#observer.unobserve(element);
    for (const element of this.#elements.keys()) if (!previous.has(element)) this.#observe(element);
    if (!this.#measure()) return;

    const { drawn } = this.#layout;
    const wanted = this.#wantedSpan();
    // Rows are only added here, so that measuring and drawing come to an end.
    const both = { start: Math.min(drawn.start, wanted.start), end: Math.max(drawn.end, wanted.end) };
    if (this.#show(areApart(wanted, drawn) ? wanted : both)) return;
    this.#arrange();
    this.#arrive();
  }

  /** Resolves when the row, or the point `offset` pixels into it, is at the top of the view. */
  scrollTo(row: Row, offset = 0): Promise<void> {
    this.#takeRows();
    this.#follow.active = false;
    this.#layout.anchorTo(Math.max(0, this.#rows.indexOf(row)));
    this.#wantedOffset = offset;
    this.#layout.drawn = this.#wantedSpan();
    this.#redraw();
    return new Promise((resolve) => this.#onArrival.push(resolve));
  }

  scrollBy(pixels: number): void {
    this.#follow.active = false;
    this.#scroller.scrollTop += pixels;
    this.#follow.pin();
  }

  #takeRows(): boolean {
    if (!this.#hasNewRows) return false;
    this.#hasNewRows = false;
    this.#layout.setRows(this.#rows);
    return true;
  }

  #arrive(): void {
    this.#wantedOffset = undefined;
    for (const resolve of this.#onArrival.splice(0)) resolve();
  }

  /** At the end that is one screenful, which opens quickly. Elsewhere a screenful more lies ready on each side. */
  #wantedSpan(): Span {
    const layout = this.#layout;
    const { height } = this.#view;
    if (this.#follow.isPinning) return layout.lastSpan(height, SPARE_ROWS);
    const top = this.#wantedTop() ?? this.#view.top;
    return layout.spanOf(top - height, top + 2 * height);
  }

  #wantedTop(): number | undefined {
    return this.#wantedOffset === undefined ? undefined : this.#layout.anchor.top + this.#wantedOffset;
  }

  /** Returns whether that takes a redraw. */
  #show(span: Span): boolean {
    if (this.#isDrawn(span)) return false;
    this.#layout.drawn = span;
    this.#redraw();
    return true;
  }

  #isDrawn({ start, end }: Span): boolean {
    return start === this.#layout.drawn.start && end === this.#layout.drawn.end;
  }

  /** Reads the view. Returns false under a hidden ancestor, where everything measures 0. */
  #look(): boolean {
    const { scrollTop, clientHeight } = this.#scroller;
    if (clientHeight === 0) {
      this.#wantedOffset = this.place?.offset;
      return false;
    }
    const isReadersMove = scrollTop !== this.#view.top && !this.#follow.isPinning && this.#wantedOffset === undefined;
    if (isReadersMove) this.#layout.scrolledTo(scrollTop, clientHeight);
    Object.assign(this.#view, { top: scrollTop, height: clientHeight });
    return true;
  }

  #measure(): boolean {
    if (!this.#look()) return false;
    for (const [element, position] of this.#elements) this.#layout.measure(position, heightOf(element));
    return true;
  }

  /** Sets the gaps around the drawn rows, and the scroll position if it must. */
  #arrange({ isResting = false } = {}): void {
    const layout = this.#layout;
    const { start, end } = layout.drawn;
    if (this.#follow.isPinning) layout.anchorTo(start);
    const { gapAbove, trueGapAbove } = layout;
    const error = Math.abs(gapAbove - trueGapAbove);
    const hasRunOut = start === 0 ? error >= 1 : gapAbove <= 0;
    const isSet = this.#wantedOffset !== undefined;
    const shift = isSet || hasRunOut || (isResting && error > trueGapAbove * TOLERANCE + 1) ? layout.rebase() : 0;

    const [top, bottom, gapBelow] = [Math.max(0, layout.gapAbove), layout.topOf(end), layout.gapBelow];
    const style = this.#container?.style;
    style?.setProperty('padding-block', `${top}px ${gapBelow}px`);
    this.#height = bottom + gapBelow;
    this.#holdHeight();
    for (const [element, position] of this.#elements) {
      if (position >= end) element.style.top = `${bottom + layout.gapFor(end, position)}px`;
      if (position < start)
        element.style.top = `${top - layout.gapFor(position + 1, start) - layout.heightOf(position)}px`;
    }

    const scrollTop = this.#wantedTop() ?? (shift === 0 ? undefined : this.#view.top + shift);
    if (scrollTop !== undefined && !this.#follow.isPinning) this.#scroller.scrollTop = Math.round(scrollTop);
    this.#follow.pin();
    this.#view.top = this.#scroller.scrollTop;
    if (this.#wantedOffset === undefined) layout.anchorAt(this.#view.top);
  }

  /** A list that is shorter while rows are being replaced, however briefly, would pull the view up. */
  #holdHeight(): void {
    this.#container?.style.setProperty('min-height', `${this.#height}px`);
  }

  #onScroll(): void {
    if (this.#follow.isPinning && this.#scroller.scrollTop === this.#view.top) return;
    if (!this.#look()) return;
    this.#awaitRest();
    if (!this.#show(this.#wantedSpan()) && !this.#follow.isPinning) this.#arrange();
  }

  #observe(element: HTMLElement): void {
    if (this.#unobserved) this.#unobserved.push(element);
    else this.#observer.observe(element);
  }

  /** The browser reports an error for rows that come under observation while it delivers sizes. */
  #pauseObserving(): void {
    if (this.#unobserved) return;
    const waiting: HTMLElement[] = [];
    this.#unobserved = waiting;
    requestAnimationFrame(() => {
      this.#unobserved = undefined;
      if (this.#listening.signal.aborted) return;
      for (const element of waiting) if (this.#elements.has(element)) this.#observe(element);
    });
  }

  #onResize(): void {
    this.#pauseObserving();
    this.#follow.notice();
    if (this.#hasNewRows || !this.#measure()) return;
    const wanted = this.#wantedSpan();
    if (this.#follow.isPinning || !areApart(wanted, this.#layout.drawn)) {
      this.#arrange();
      this.#arrive();
    }
    if (this.#isDrawn(wanted)) return;
    // Not at once, since a redraw while the browser delivers sizes could change them again.
    requestAnimationFrame(() => this.#listening.signal.aborted || this.#show(this.#wantedSpan()));
  }

  #onTouch(isTouched: boolean): void {
    this.#isTouched = isTouched;
    this.#awaitRest();
  }

  #awaitRest(): void {
    clearTimeout(this.#restTimer);
    this.#restTimer = setTimeout(() => {
      const { top } = this.#view;
      if (this.#isTouched || this.#follow.active || this.#follow.isDragging || !this.#look()) return;
      if (top === this.#view.top) this.#arrange({ isResting: true });
    }, REST_MS);
  }
}
