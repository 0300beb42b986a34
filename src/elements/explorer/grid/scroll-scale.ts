/** Below Firefox's limit on an element's height, and where single-precision layout still hits whole pixels. */
const MAX_HEIGHT = 8_000_000;
/** A longer move than this comes from the scrollbar, not from a wheel or a finger. */
const JUMP = 2000;
/** This much of each end is never scaled, so that the first and last rows are reached smoothly. */
const EDGE = 20_000;

const clamp = (value: number, max: number) => Math.max(0, Math.min(value, max));

/** Maps a position from one range of travel to another, leaving both edges as they are. */
function rescale(position: number, from: number, to: number): number {
  if (position <= EDGE || from === to) return position;
  if (position >= from - EDGE) return position + to - from;
  return Math.round(EDGE + ((position - EDGE) * (to - 2 * EDGE)) / (from - 2 * EDGE));
}

/** Scrolls content taller than a browser can lay out: small moves 1:1, and jumps in proportion. */
export class ScrollScale {
  /** How far the content has scrolled. */
  top = 0;
  /** What the scrolling element's `scrollTop` must be. */
  scrollTop = 0;
  /** The height to lay out. */
  height = 0;
  #travel = 0;
  #scrollTravel = 0;

  /** Subtract this from a position in the content to get one in the layout. */
  get shift(): number {
    return this.top - this.scrollTop;
  }

  resize(contentHeight: number, viewHeight: number): void {
    const travel = Math.max(0, contentHeight - viewHeight);
    this.height = Math.min(contentHeight, MAX_HEIGHT);
    if (travel === this.#travel) return;
    this.#travel = travel;
    this.#scrollTravel = Math.max(0, this.height - viewHeight);
    this.moveTo(this.top);
  }

  moveTo(top: number): void {
    this.top = clamp(top, this.#travel);
    this.scrollTop = rescale(this.top, this.#travel, this.#scrollTravel);
  }

  /** Takes in where the element has scrolled to. */
  follow(scrollTop: number): void {
    const move = scrollTop - this.scrollTop;
    this.top = Math.abs(move) > JUMP ? rescale(scrollTop, this.#scrollTravel, this.#travel) : this.top + move;
    this.scrollTop = scrollTop;
    // Small moves use up the scrollbar sooner than the content, so it is set back before it runs out.
    const runsOutAbove = scrollTop < EDGE / 2 && this.shift > 1;
    const runsOutBelow =
      scrollTop > this.#scrollTravel - EDGE / 2 && this.shift < this.#travel - this.#scrollTravel - 1;
    if (runsOutAbove || runsOutBelow) this.moveTo(this.top);
  }
}
