import type { ReactiveController } from 'lit';
import { hasCustomRole, textOf } from '../../../chat/messages.js';
import type { Row } from '../../../chat/row.js';
import { selectedRange } from '../../../shared/selected-range.js';
import { reportFailure } from '../../base/report-failure.js';
import { loadRareSyntax } from '../../markdown/rare-syntax.js';
import { drawApart } from '../list/draw-apart.js';
import type { MessageList } from '../list/message-list.js';
import { loadOtherMessages, type AgentMessage } from '../list/message.js';
import { loadTimeline } from '../list/reply.js';
import { writeRows } from './clipboard-content.js';

/** Where a selection starts or ends. Without a `point`, it takes in all of the row. */
interface End {
  row: Row;
  point?: { element: AgentMessage; node: Node; offset: number };
}

const parentOnScreen = (node: Node) =>
  (node as Element).assignedSlot ?? (node instanceof ShadowRoot ? node.host : node.parentNode);

/** Makes a selection hold, and copy whole, although most of the rows in it are not in the DOM. */
export class ListSelection implements ReactiveController {
  /** The rows in which the selection starts and ends. The list must keep them, or it would shrink. */
  kept: Row[] = [];
  readonly #list: MessageList;
  readonly #scroller: HTMLElement;
  #listening?: AbortController;

  constructor(list: MessageList, scroller: HTMLElement) {
    this.#list = list;
    this.#scroller = scroller;
    list.addController(this);
  }

  hostConnected(): void {
    const { signal } = (this.#listening = new AbortController());
    const { ownerDocument } = this.#list;
    ownerDocument.addEventListener('selectionchange', () => this.#onSelectionChange(), { signal });
    ownerDocument.addEventListener('copy', (event) => this.#onCopy(event), { signal });
    this.#scroller.addEventListener('keydown', (event) => this.#onKeyDown(event), { signal });
    this.#scroller.addEventListener('mousedown', (event) => this.#onMouseDown(event), { signal });
    this.#onSelectionChange();
  }

  hostDisconnected(): void {
    this.#listening?.abort();
    this.kept = [];
  }

  get #rows(): readonly Row[] {
    return this.#list.chat?.transcript.rows ?? [];
  }

  #endAt(node: Node, offset: number, isStart: boolean): End | undefined {
    const elements = this.#list.elements;
    if (node === elements[0]?.parentNode) {
      const children = [...node.childNodes];
      const isAfter = (element: AgentMessage) => children.indexOf(element) >= offset;
      const element = isStart ? elements.find(isAfter) : elements.findLast((each) => !isAfter(each));
      return element && { row: element.row };
    }
    for (let inside: Node | null = node; inside; inside = parentOnScreen(inside)) {
      const element = elements.find((each) => each === inside);
      // What a host's renderer draws is in another tree.
      if (element) return { row: element.row, point: element.contains(node) ? { element, node, offset } : undefined };
    }
    return undefined;
  }

  /** For a selection of which neither end is in a row, as after the browser's own Select All. */
  #isAroundRows({ startContainer, startOffset, endContainer, endOffset }: AbstractRange): boolean {
    if (!this.#scroller.matches(':focus-within')) return false;
    const range = new Range();
    range.setStart(startContainer, startOffset);
    range.setEnd(endContainer, endOffset);
    let around: Node | undefined = this.#list.elements[0];
    while (around && around.getRootNode() !== startContainer.getRootNode())
      around = (around.getRootNode() as Partial<ShadowRoot>).host;
    return around !== undefined && !range.collapsed && range.intersectsNode(around);
  }

  /** An end that lies outside the list counts as the start or the end of the chat. */
  #ends(): [End, End] | undefined {
    const range = selectedRange(this.#scroller);
    const [first, last] = [this.#rows[0], this.#rows.at(-1)];
    if (!range || !first || !last) return undefined;
    const start = this.#endAt(range.startContainer, range.startOffset, true);
    const end = this.#endAt(range.endContainer, range.endOffset, false);
    if (!start && !end && !this.#isAroundRows(range)) return undefined;
    return [start ?? { row: first }, end ?? { row: last }];
  }

  #onSelectionChange(): void {
    const [start, end] = this.#ends() ?? [];
    this.kept = start && end ? [start.row, end.row] : [];
    if (start?.row === end?.row) return;
    // A copy cannot wait for the templates and the syntax of the rows in between.
    for (const load of [loadTimeline, loadOtherMessages, loadRareSyntax]) this.#list.env.loaded<unknown>(load);
  }

  #onCopy(event: ClipboardEvent): void {
    const ends = this.#ends();
    if (!ends || !event.clipboardData || event.defaultPrevented) return;
    const [start, end] = ends;
    const rows = this.#rows.slice(this.#rows.indexOf(start.row), this.#rows.indexOf(end.row) + 1);
    const drawn = new Set(this.#list.elements.map(({ row }) => row));
    if (rows.every((row) => drawn.has(row))) return;
    event.preventDefault();
    writeRows(event.clipboardData, this.#contents(rows, start, end), this.#list.renderRoot);
  }

  *#contents(rows: Row[], start: End, end: End): Generator<Node> {
    const list = this.#list;
    const { env } = list;
    // What a host draws cannot be had outside the page, so its messages and steps are copied as they are without it.
    const options = { ...env.options, messageRenderers: {}, toolRenderers: {}, readOnly: true };
    for (const row of rows) {
      const point = [start, end].find((each) => each.row === row)?.point;
      if (!point) {
        const { message } = row.entry;
        const isHostsOwn = hasCustomRole(message) && env.options.messageRenderers?.[message.role];
        const drawn = drawApart(list, row, { ...env, options });
        if (isHostsOwn && drawn.childElementCount === 0) drawn.append(textOf(message));
        yield drawn;
        continue;
      }
      const range = new Range();
      range.selectNodeContents(point.element);
      if (row === start.row) range.setStart(point.node, point.offset);
      else range.setEnd(point.node, point.offset);
      yield range.cloneContents();
    }
  }

  /** WebKit drops the selection as another row takes the focus, which leaves a click with Shift nothing to extend. */
  #onMouseDown({ shiftKey, button, target }: MouseEvent): void {
    const [start, end] = (shiftKey && button === 0 ? this.#ends() : undefined) ?? [];
    const selection = getSelection();
    const anchor = (selection?.direction === 'backward' ? end : start)?.point;
    const clicked = (target as Element).closest<HTMLElement>('[tabindex], button, input, textarea');
    if (!anchor || !clicked?.hasAttribute('tabindex')) return;
    clicked.focus({ preventScroll: true });
    selection?.setBaseAndExtent(anchor.node, anchor.offset, anchor.node, anchor.offset);
  }

  #onKeyDown(event: KeyboardEvent): void {
    const isSelectAll = (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey && event.key === 'a';
    const [target] = event.composedPath();
    if (!isSelectAll || (target as Element).matches('input, textarea, :read-write')) return;
    event.preventDefault();
    reportFailure(this.#list.chat, this.#selectAll());
  }

  async #selectAll(): Promise<void> {
    const list = this.#list;
    const history = list.chat?.conversation.server?.history;
    if (history?.hasEarlier) await history.loadAll();
    this.kept = [...this.#rows.slice(0, 1), ...this.#rows.slice(-1)];
    list.requestUpdate();
    await list.updateComplete;
    const elements = this.#list.elements;
    await Promise.all(elements.map((element) => element.updateComplete));
    const [first, last] = [elements[0], elements.at(-1)];
    if (first && last) getSelection()?.setBaseAndExtent(first, 0, last, last.childNodes.length);
  }
}
