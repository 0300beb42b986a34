import { html, nothing, type CSSResultGroup } from 'lit';
import { property, query, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { CircleAlert, Database, LoaderCircle, Play, Square, TriangleAlert } from 'lucide';
import type { QueryEngine } from '../../../artifacts/query-engine.js';
import { toReference, type ArtifactReference } from '../../../artifacts/reference.js';
import { failureOf, type ArtifactSource } from '../../../artifacts/source/source.js';
import { writeArtifact } from '../../../artifacts/store/writer.js';
import { artifactStrings } from '../../../i18n/en/artifacts.js';
import { queryStrings } from '../../../i18n/en/query.js';
import type { InputNote } from '../../../tables/sql/notes.js';
import { QueryError } from '../../../tables/sql/query-error.js';
import { sqlName } from '../../../tables/sql/quote.js';
import { sqlNamesOf } from '../../../tables/sql/view.js';
import { define } from '../../base/define.js';
import { AgentElement } from '../../base/element.js';
import { sourceOf } from '../../base/source-of.js';
import { icon } from '../../base/icon.js';
import type { ExplorerState } from '../explorer-state.js';
import { visitOf } from '../visits.js';
import { styles } from './styles.js';

const TABLE = 'data';
const FIRST_QUERY = `SELECT *\nFROM ${TABLE}\nLIMIT 1000`;
const LISTED_COLUMNS = 200;

type Outcome = { artifact: ArtifactReference; notes: InputNote[] } | { error: unknown };

/**
 * The explorer's SQL tab. A result is a table in the browser's storage, which is explored as any other.
 *
 * @internal
 */
@define('artifact-sql')
export class SqlView extends AgentElement {
  static override styles: CSSResultGroup = [AgentElement.styles, styles];

  @property({ attribute: false }) explorer!: ExplorerState;
  @property({ attribute: false }) engine!: QueryEngine;
  @property({ attribute: false }) beforeAsking?: () => void;

  @state() private running?: AbortController;
  @state() private outcome?: Outcome;

  @query('textarea') private readonly editor!: HTMLTextAreaElement;

  readonly #t = this.translator({ ...queryStrings, ...artifactStrings });
  /** The engine keeps its copy of the file for as long as it is asked through the same source. */
  #source?: ArtifactSource;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.running?.abort();
  }

  protected override firstUpdated(): void {
    this.editor.value = visitOf(this.env, this.explorer.artifact).sql ?? FIRST_QUERY;
  }

  protected override render(): unknown {
    const t = this.#t;
    const { running } = this;
    const names = sqlNamesOf(this.explorer.columns).slice(0, LISTED_COLUMNS).map(sqlName);
    return html`
      <div class="editor">
        <textarea
          class="field"
          dir="ltr"
          rows="4"
          spellcheck="false"
          autocapitalize="off"
          aria-label=${t('query.editor')}
          aria-describedby="hint"
          @input=${this.#remember}
          @keydown=${this.#onKeyDown}
        ></textarea>
        <div class="columns" role="group" aria-label=${t('query.columns')}>
          ${names.map((name) => html`<button type="button" @click=${() => this.#insert(name)}>${name}</button>`)}
        </div>
        <span id="hint" class="meta">${t('query.hint', { name: TABLE })}</span>
        <button
          type="button"
          class=${running ? 'outlined' : 'primary'}
          @click=${() => (running ? running.abort() : this.#run())}
        >
          ${icon(running ? Square : Play)}${t(running ? 'query.stop' : 'query.run')}
        </button>
      </div>
      ${this.#renderOutcome()}
    `;
  }

  #renderOutcome(): unknown {
    const { outcome, running } = this;
    const t = this.#t;
    if (running) return html`<div class="empty" role="status">${icon(LoaderCircle, 'spin')}${t('query.running')}</div>`;
    if (!outcome) return html`<div class="empty">${icon(Database)}${t('query.empty')}</div>`;
    if ('error' in outcome) {
      return html`<div class="notice error">
        ${icon(CircleAlert)}<span role="alert">${this.#describe(outcome.error)}</span>
      </div>`;
    }
    const result = html`<artifact-table
      exportparts="grid, grid-header, download, download-status"
      .artifact=${outcome.artifact}
      .isResult=${true}
      .beforeAsking=${this.beforeAsking}
    ></artifact-table>`;
    return [outcome.notes.map((note) => this.#renderNote(note)), keyed(outcome, result)];
  }

  #renderNote(note: InputNote): unknown {
    // The column buttons show the new names.
    if (note.kind === 'renamed') return nothing;
    const text = note.kind === 'cut' ? this.#t('artifacts.cut') : this.#t(`query.note.${note.kind}`, { ...note });
    return html`<div class="notice warning">${icon(TriangleAlert)}<span>${text}</span></div>`;
  }

  #describe(error: unknown): string {
    if (error instanceof Error && error.name === 'StorageError') return this.#t('artifacts.error.no-space');
    if (!(error instanceof QueryError)) return this.#t(`artifacts.error.${failureOf(error)}`);
    if (failureOf(error.cause) === 'gone') return this.#t('artifacts.error.gone');
    const { reason, message } = error;
    return reason === 'sql' || reason === 'input' ? message : this.#t(`query.error.${reason}`);
  }

  readonly #remember = () => {
    visitOf(this.env, this.explorer.artifact).sql = this.editor.value;
  };

  readonly #onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey) || event.isComposing) return;
    event.preventDefault();
    void this.#run();
  };

  #insert(text: string): void {
    const { editor } = this;
    editor.setRangeText(text, editor.selectionStart, editor.selectionEnd, 'end');
    editor.focus();
    this.#remember();
  }

  async #run(): Promise<void> {
    this.running?.abort();
    const running = (this.running = new AbortController());
    const outcome = await this.#answer(this.editor.value, running.signal).catch((error: unknown) => ({ error }));
    if (this.running !== running) return;
    this.running = undefined;
    if (!running.signal.aborted) this.outcome = outcome;
  }

  async #answer(sql: string, signal: AbortSignal): Promise<Outcome> {
    const { artifact, columns, wanted } = this.explorer;
    const source = (this.#source ??= await sourceOf(artifact, this.env));
    const { artifacts: store } = await this.env.loadStorage();
    const columnTypes = columns.map((_, at) => wanted.formats?.[at] ?? artifact.columnTypes?.[at] ?? null);
    const tables = { [TABLE]: { id: artifact.id, source, reference: { ...artifact, columnTypes } } };
    const place = { store, scope: 'attachments', tool: 'sql' };
    const fileName = `${artifact.fileName.replace(/\.csv$/i, '')} (SQL).csv`;
    return this.engine.query({ sql, tables, scope: place.scope, signal }, async ({ notes, origin, ...rows }) => {
      const written = await writeArtifact({ ...place, ...rows, fileName }, () => undefined);
      return { artifact: { ...(toReference(written) as ArtifactReference), query: origin }, notes };
    });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'artifact-sql': SqlView;
  }
}
