import { css } from 'lit';

/** For the list, which gets them only on a search, since they add to the cost of styling every element. */
export const markStyles = css`
  ::highlight(agent-find) {
    background-color: color-mix(in srgb, var(--_accent) 25%, transparent);
  }

  ::highlight(agent-find-current) {
    background-color: var(--_accent);
    color: var(--_on-accent);
  }
`;

/** Paints ranges without touching the DOM. The registry is the page's, so only this one's ranges are ever removed. */
export class Marks {
  #ranges: Range[] = [];

  constructor(readonly name: string) {}

  set(ranges: Range[]): void {
    if (!('highlights' in CSS)) return;
    const highlight = CSS.highlights.get(this.name) ?? new Highlight();
    for (const range of this.#ranges) highlight.delete(range);
    for (const range of (this.#ranges = ranges)) highlight.add(range);
    if (highlight.size > 0) CSS.highlights.set(this.name, highlight);
    else CSS.highlights.delete(this.name);
  }
}
