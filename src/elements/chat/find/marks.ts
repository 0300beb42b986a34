/** The ranges of `pattern` in an element's text. A match may span nodes, as in "a **big** deal". */
export function rangesIn(element: Element, pattern: RegExp, limit: number): Range[] {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const nodes: { node: Node; end: number }[] = [];
  let text = '';
  for (let node; (node = walker.nextNode());) {
    if (node.parentElement?.closest('button, .code-header, [data-unsearched]')) continue;
    text += node.nodeValue ?? '';
    nodes.push({ node, end: text.length });
  }

  let cursor = 0;
  const pointAt = (offset: number, isEnd: boolean): [Node, number] => {
    while ((nodes[cursor]?.end ?? Infinity) < offset + (isEnd ? 0 : 1)) cursor++;
    return [nodes[cursor]?.node ?? element, offset - (nodes[cursor - 1]?.end ?? 0)];
  };
  const ranges: Range[] = [];
  for (const { index, 0: found } of text.matchAll(pattern)) {
    const range = new Range();
    range.setStart(...pointAt(index, false));
    range.setEnd(...pointAt(index + found.length, true));
    if (ranges.push(range) === limit) break;
  }
  return ranges;
}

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
