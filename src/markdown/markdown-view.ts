import { loadBookmarks } from './lazy/bookmarks.js';
import { loadEntityTable, needsEntityTable } from './lazy/entities.js';
import { firstUseOfExtras, loadExtras } from './lazy/extras.js';
import { BlockStream } from './parse/block-stream.js';
import { CHARACTERS_PER_LINE } from './parse/blocks.js';
import type { References } from './parse/syntax.js';
import { usedReferences } from './parse/used-references.js';
import type { Settings } from './view/context.js';
import { Jobs, keepPlainText } from './view/jobs.js';
import { patch, type Drawn } from './view/patch.js';
import { pendingChunk, Renderer } from './view/renderer.js';

export type { Settings };

/** The longest entity or tag, whose start may be in the text that was seen before. */
const OVERLAP = 34;
/** On a slow connection, bare tags are better than no text. */
const LONGEST_HIDDEN_MS = 1500;
/** How many chunks of a long text are drawn in one step. They fill more than a screen. */
const CHUNKS_AT_ONCE = 3;
/** A text of more characters is parsed in a task of its own. */
const SLOW_TO_PARSE = 30_000;

/** Whether a long text inside `parent` has parts that are still to be drawn. */
export const isBeingDrawn = (parent: Element): boolean => parent.querySelector('.chunk.pending') !== null;

/** Shows markdown in `node`, and changes only what differs when the text does. */
export class MarkdownView {
  readonly node = document.createElement('div');

  readonly #drawn: Drawn[] = [];
  readonly #jobs = new Jobs();
  readonly #isGradual: boolean;
  #blocks = new BlockStream();
  #parseTimer?: ReturnType<typeof setTimeout>;
  /** Where the text first uses the extras while they load, and `Infinity` once that is over. */
  #heldFrom?: number;
  #shown?: { text: string; streaming: boolean; settings: Settings; references: References; renderer: Renderer };

  /** With `gradual`, a long text that is finished when first shown is drawn over several tasks, its ends first. */
  constructor({ gradual = false } = {}) {
    this.#isGradual = gradual;
  }

  /** `streaming` says that more may follow. A new `settings` object draws everything again. */
  show(text: string, streaming: boolean, settings: Settings): void {
    clearTimeout(this.#parseTimer);
    if (this.#isGradual && !streaming && !this.#shown && text.length > SLOW_TO_PARSE) {
      patch(this.node, this.#drawn, [pendingChunk(text.split('\n').length + text.length / CHARACTERS_PER_LINE)]);
      this.#parseTimer = setTimeout(() => this.#show(text, streaming, settings));
    } else {
      this.#show(text, streaming, settings);
    }
  }

  #show(text: string, streaming: boolean, settings: Settings): void {
    const before = this.#shown;
    const sameSettings = before?.settings === settings;
    if (sameSettings && before.text === text && before.streaming === streaming) return;

    const seen = before && text.slice(0, before.text.length) === before.text ? before.text.length : 0;
    const from = Math.max(0, seen - OVERLAP);
    // Until they arrive, or if they never do, the whole text is read each time.
    if (streaming && !before?.streaming) loadBookmarks().catch(() => undefined);
    this.#loadSyntax(text.slice(from), from, streaming, settings);

    // A reply that is still being written can wait a moment, and so never shows the bare tags.
    const root = this.#blocks.parse(streaming ? text.slice(0, this.#heldFrom) : text, streaming);
    const references = streaming ? this.#blocks.references : usedReferences(this.#blocks.references, text);
    const renderer =
      sameSettings && before.references === references
        ? before.renderer
        : new Renderer({ ...settings, references, jobs: this.#jobs }, sameSettings ? before.renderer : undefined);
    const isGradual = this.#isGradual && !streaming && (this.#drawn.length === 0 || isBeingDrawn(this.node));
    const shown = (this.#shown = { text, streaming, settings, references, renderer });
    const draw = () => {
      if (this.#shown !== shown) return;
      patch(this.node, this.#drawn, renderer.flow(root, isGradual ? CHUNKS_AT_ONCE : Infinity));
      if (isGradual && isBeingDrawn(this.node)) setTimeout(draw);
    };
    draw();
  }

  /** Loads what it takes to read `added`, the text from `offset` on. */
  #loadSyntax(added: string, offset: number, streaming: boolean, settings: Settings): void {
    if (needsEntityTable(added)) loadEntityTable().then(() => this.#showAgain(), keepPlainText);
    const firstUse = firstUseOfExtras(added);
    if (firstUse < 0 || this.#heldFrom !== undefined) return;
    this.#heldFrom = offset + firstUse;
    // A finished text is drawn whole, so that it has its height, but is not yet seen.
    const hiding = streaming ? undefined : this.node.animate({ opacity: [0, 0] }, LONGEST_HIDDEN_MS);
    void loadExtras(settings.loadStyles())
      .catch(keepPlainText)
      .then(() => {
        this.#heldFrom = Infinity;
        this.#showAgain();
        hiding?.cancel();
      });
  }

  #showAgain(): void {
    const shown = this.#shown;
    this.#shown = undefined;
    this.#blocks = new BlockStream();
    if (shown) this.#show(shown.text, shown.streaming, shown.settings);
  }
}
