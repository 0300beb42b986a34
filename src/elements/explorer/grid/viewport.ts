import type { ReactiveController, ReactiveElement } from 'lit';
import type { PlacedColumn } from './columns.js';
import { ScrollScale } from './scroll-scale.js';

/** The grid's scrolling box: how large it is, where it stands, and which rows that shows. */
export class Viewport implements ReactiveController {
  readonly scale = new ScrollScale();
  /** 0 until the box has been measured. */
  rowHeight = 0;
  /** The room for cells, beside the row numbers and below the header. */
  width = 0;
  height = 0;
  /** How far it has scrolled from the first column. */
  start = 0;
  em = 0;
  rtl = false;
  readonly #host: ReactiveElement;
  readonly #observer = new ResizeObserver(() => this.measure());
  #box?: HTMLElement;
  #corner?: HTMLElement;
  #appliedScrollTop = 0;

  constructor(host: ReactiveElement) {
    this.#host = host;
    host.addController(this);
  }

  get firstRow(): number {
    return Math.floor(this.scale.top / this.rowHeight);
  }

  get pageRows(): number {
    return Math.max(1, Math.floor(this.height / this.rowHeight));
  }

  /** `corner` is as high as a row and as wide as the row numbers. */
  attach(box: HTMLElement, corner: HTMLElement): void {
    this.#box = box;
    this.#corner = corner;
    box.addEventListener('scroll', () => this.#follow(box), { passive: true });
    this.hostConnected();
    this.measure();
  }

  hostConnected(): void {
    for (const element of [this.#box, this.#corner]) if (element) this.#observer.observe(element);
  }

  hostDisconnected(): void {
    this.#observer.disconnect();
  }

  hostUpdated(): void {
    if (!this.#box || this.scale.scrollTop === this.#appliedScrollTop) return;
    this.#box.scrollTop = this.#appliedScrollTop = this.scale.scrollTop;
  }

  measure(): void {
    if (!this.#box || !this.#corner?.offsetHeight) return;
    const { fontSize, direction } = getComputedStyle(this.#box);
    this.em = parseFloat(fontSize);
    this.rtl = direction === 'rtl';
    this.rowHeight = this.#corner.offsetHeight;
    this.width = this.#box.clientWidth - this.#corner.offsetWidth;
    this.height = this.#box.clientHeight - this.rowHeight;
    // Growing a scrollbar from inside the observer's callback would be reported as a loop.
    if (this.#host.hasUpdated) requestAnimationFrame(() => this.#host.requestUpdate());
  }

  revealRow(row: number): void {
    const top = row * this.rowHeight;
    const nearest = Math.min(top, Math.max(this.scale.top, top + this.rowHeight - this.height));
    if (nearest !== this.scale.top) this.scale.moveTo(nearest);
  }

  revealColumn({ start, width }: PlacedColumn): void {
    const nearest = Math.min(start, Math.max(this.start, start + width - this.width));
    if (!this.#box || nearest === this.start) return;
    this.start = nearest;
    this.#box.scrollLeft = this.rtl ? -nearest : nearest;
  }

  /** The row under a pointer, and its distance from the first column. Both go on past the edges of the box. */
  locate({ clientX, clientY }: MouseEvent): { row: number; distance: number } {
    const { left = 0, right = 0, bottom = 0 } = this.#corner?.getBoundingClientRect() ?? {};
    return {
      row: Math.floor((clientY - bottom + this.scale.top) / this.rowHeight),
      distance: this.start + (this.rtl ? left - clientX : clientX - right),
    };
  }

  #follow(box: HTMLElement): void {
    this.start = Math.abs(box.scrollLeft);
    // A position that is about to be applied wins over an echo of the last one.
    if (this.scale.scrollTop === this.#appliedScrollTop) this.scale.follow((this.#appliedScrollTop = box.scrollTop));
    this.#host.requestUpdate();
  }
}
