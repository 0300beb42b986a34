import { html, type ReactiveController, type TemplateResult } from 'lit';
import { Scan, ZoomIn, ZoomOut } from 'lucide';
import { viewerStrings } from '../../i18n/en/viewers.js';
import type { AgentElement } from '../base/element.js';
import { iconButton } from '../base/icon.js';
import { SizeWatcher } from './size-watcher.js';

export interface Size {
  width: number;
  height: number;
}

const STEPS = [0.1, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 3, 4, 6, 8];
const LARGEST = 8;
/** The padding around what is zoomed, in pixels. */
export const MARGIN = 16;

/** The scale of the `.zoomed` element in the host's `.scroller`. It fits until the reader chooses another. */
export class Zoom implements ReactiveController {
  readonly #host: AgentElement;
  readonly #fit: (room: Size) => number;
  #chosen?: number;
  #room?: Size;
  /** A point of the window, and the shares of the zoomed element that must stay under it. */
  #anchor?: { x: number; y: number; across: number; down: number };

  /** `fit` gives the scale at which the content suits the room. */
  constructor(host: AgentElement, fit: (room: Size) => number) {
    this.#host = host;
    this.#fit = fit;
    host.addController(this);
    new SizeWatcher(host, '.scroller', () => this.#measure());
  }

  get scale(): number {
    return this.#chosen ?? this.#fitting;
  }

  /** Whether the room has been measured. */
  get isReady(): boolean {
    return this.#room !== undefined;
  }

  get #fitting(): number {
    return this.#room ? this.#fit(this.#room) : 1;
  }

  #find(selector: string): HTMLElement | null {
    return this.#host.renderRoot.querySelector(selector);
  }

  #measure(): void {
    const scroller = this.#find('.scroller');
    if (!scroller?.offsetWidth) return;
    this.#holdOn(scroller.getBoundingClientRect());
    // With its scrollbars, which come and go with the scale.
    const inside = (length: number) => Math.max(1, length - 2 * MARGIN);
    this.#room = { width: inside(scroller.offsetWidth), height: inside(scroller.offsetHeight) };
    this.#host.requestUpdate();
  }

  #holdOn({ x, y }: { x: number; y: number }): void {
    const box = this.#find('.zoomed')?.getBoundingClientRect();
    if (!box?.width || !box.height) return;
    this.#anchor ??= { x, y, across: (x - box.left) / box.width, down: (y - box.top) / box.height };
  }

  #choose(scale: number | undefined, around?: MouseEvent): void {
    const view = this.#find('.scroller')?.getBoundingClientRect();
    if (view) this.#holdOn(around ?? { x: view.x + view.width / 2, y: view.y + view.height / 2 });
    this.#chosen = scale && Math.min(LARGEST, Math.max(scale, Math.min(this.#fitting, STEPS[0] ?? 0)));
    this.#host.requestUpdate();
  }

  hostUpdated(): void {
    const anchor = this.#anchor;
    this.#anchor = undefined;
    const box = anchor && this.#find('.zoomed')?.getBoundingClientRect();
    if (!box) return;
    const [left, top] = [box.left + anchor.across * box.width, box.top + anchor.down * box.height];
    this.#find('.scroller')?.scrollBy(left - anchor.x, top - anchor.y);
  }

  /** Ctrl and the wheel, which is also how a pinch on a touchpad arrives. */
  readonly onWheel = (event: WheelEvent): void => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    this.#choose(this.scale * Math.exp(-Math.max(-25, Math.min(event.deltaY, 25)) / 100), event);
  };

  /** Goes from the whole to a closer look at the point, and back. */
  readonly toggle = (event: MouseEvent): void =>
    this.#choose(this.#chosen ? undefined : Math.max(1, this.scale * 2), event);

  renderTools(): TemplateResult {
    const { locale } = this.#host.env;
    const t = (key: keyof typeof viewerStrings) => locale.translate(viewerStrings, key);
    const smaller = () => this.#choose(STEPS.findLast((step) => step < this.scale * 0.99) ?? this.scale / 2);
    const larger = () => this.#choose(STEPS.find((step) => step > this.scale * 1.01) ?? LARGEST);
    return html`
      ${iconButton(ZoomOut, t('viewers.zoomOut'), smaller)}
      <span class="meta scale">${locale.number(this.scale, { style: 'percent' })}</span>
      ${iconButton(ZoomIn, t('viewers.zoomIn'), larger)}
      ${iconButton(Scan, t('viewers.fit'), () => this.#choose(undefined))}
    `;
  }
}
