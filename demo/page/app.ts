import type { AgentInterface, PiSession, Session, SessionChangeEvent } from 'agent-interface';
import { queryEngine } from 'agent-interface/duckdb';
import { html, LitElement, nothing } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { BadgeCheck, FlaskConical, Lightbulb, Menu, Moon, Palette, Sun, Table2 } from 'lucide';
import { CASES, type Case } from '../shared/cases.js';
import { isScripted } from '../shared/models.js';
import { PROMPTS, type Language, type PromptName } from '../shared/prompts.js';
import { icon } from './icon.js';
import { applyToPage, loadPreferences, resolve, savePreferences, type Preferences } from './preferences.js';
import { renderersFor, type Review } from './renderers.js';
import { LOCALES, TEXT, type Text } from './text.js';
import { themeEditor, valueOf } from './theme-editor.js';
import type { Theme } from './themes.js';
import { AGENT_PLACES, openWorkspace, type Workspace } from './workspace.js';

const SUGGESTED: PromptName[] = ['calls', 'million', 'chart', 'summary'];

/** The host page. It has no shadow root, so it is styled and themed like any other page. */
@customElement('demo-app')
export class App extends LitElement {
  @state() private preferences = loadPreferences();
  @state() private session?: Session;
  @state() private copiedTheme?: Theme;
  @query('agent-interface') private readonly chat!: AgentInterface;

  /** Kept, so that a reply in one case goes on while the user is in the other. */
  readonly #workspaces = new Map<string, Workspace>();

  protected override createRenderRoot() {
    return this;
  }

  protected override willUpdate(): void {
    applyToPage(this.preferences);
  }

  protected override render() {
    const { case: current, agent, locale, scheme, theme } = resolve(this.preferences);
    const key = `${current.id} ${agent}`;
    const workspace = this.#workspaces.get(key) ?? openWorkspace(current, agent);
    this.#workspaces.set(key, workspace);
    const text = TEXT[locale.lang];
    const editor = themeEditor({
      theme,
      scheme,
      text,
      copied: this.copiedTheme === theme,
      onChange: (theme) => this.#prefer({ theme }),
      onCopied: () => (this.copiedTheme = theme),
    });
    return html`${this.#sidebar(workspace, text)}${editor}${this.#main(workspace, current, locale.lang)}`;
  }

  #sidebar({ chats, storage, createSession }: Workspace, text: Text) {
    const { case: current, agent, locale, scheme } = resolve(this.preferences);
    const options = (choices: readonly { id: string; name: string }[], chosen: string) =>
      choices.map(({ id, name }) => html`<option value=${id} .selected=${id === chosen}>${name}</option>`);
    return html`
      <aside id="sidebar" popover aria-label=${text.sidebar}>
        <header>
          <span class="logo">${icon(Table2)}</span>
          <strong>Casework</strong>
          <select aria-label=${text.case} @change=${(event: Event) => this.#moveTo({ caseId: valueOf(event) })}>
            ${options(CASES, current.id)}
          </select>
        </header>
        <agent-session-list
          .chats=${chats}
          .storage=${storage}
          .createSession=${createSession}
          @agent-session-change=${this.#onSessionChange}
        ></agent-session-list>
        <select
          id="agent"
          aria-label=${text.agent}
          @change=${(event: Event) => this.#moveTo({ agent: valueOf(event) })}
        >
          ${options(
            AGENT_PLACES.map((id) => ({ id, name: text.agents[id] })),
            agent,
          )}
        </select>
        <footer>
          <select aria-label=${text.language} @change=${(event: Event) => this.#prefer({ localeId: valueOf(event) })}>
            ${options(LOCALES, locale.id)}
          </select>
          <button
            class="icon"
            title=${text.dark}
            aria-label=${text.dark}
            aria-pressed=${scheme === 'dark'}
            @click=${() => this.#prefer({ scheme: scheme === 'dark' ? 'light' : 'dark' })}
          >
            ${icon(scheme === 'dark' ? Sun : Moon)}
          </button>
          <button class="icon" title=${text.theme} aria-label=${text.theme} popovertarget="theme-editor">
            ${icon(Palette)}
          </button>
        </footer>
      </aside>
    `;
  }

  #main({ storage, artifactSource, models, approveTools }: Workspace, current: Case, language: Language) {
    const text = TEXT[language];
    const isInPage = resolve(this.preferences).agent === 'page';
    const scripted = this.session && (!isInPage || isScripted(this.session.state.model));
    const scriptedHint = isInPage ? text.scriptedHint : text.remoteHint;
    const example = (name: PromptName) => html`
      <button popovertarget="examples" @click=${() => this.#ask(PROMPTS[name][language])}>
        ${PROMPTS[name][language]} <small>${text.features[name]}</small>
      </button>
    `;
    const reviewButton = html`
      <button
        slot="editor-actions"
        class="icon"
        title=${text.markReviewed}
        aria-label=${text.markReviewed}
        @click=${this.#markReviewed}
      >
        ${icon(BadgeCheck)}
      </button>
    `;
    return html`
      <main>
        <agent-interface
          .approveTools=${approveTools}
          .storage=${storage}
          .artifactSource=${artifactSource}
          .queryEngine=${guard([], () => queryEngine())}
          .session=${this.session}
          .models=${models}
          .suggestions=${guard([language], () => SUGGESTED.map((name) => PROMPTS[name][language]))}
          .toolRenderers=${guard([language], () => renderersFor(language).tools)}
          .messageRenderers=${guard([language], () => renderersFor(language).messages)}
          @agent-model-change=${() => this.requestUpdate()}
        >
          <div slot="header" class="bar">
            <button class="icon drawer" popovertarget="sidebar" aria-label=${text.sidebar}>${icon(Menu)}</button>
            <h1>${current.name}</h1>
            ${scripted ? html`<span class="badge">${icon(FlaskConical)}${text.scripted}</span>` : nothing}
            <button class="examples" popovertarget="examples">${icon(Lightbulb)}<span>${text.examples}</span></button>
            <div id="examples" class="sheet" popover role="group" aria-label=${text.examples}>
              ${(Object.keys(PROMPTS) as PromptName[]).map(example)}
            </div>
          </div>
          <div slot="empty" class="welcome">
            <span class="logo">${icon(Table2)}</span>
            <h2>${text.greeting}</h2>
            <p dir="auto">${text.hint}<br />${scripted ? scriptedHint : nothing}</p>
          </div>
          ${isInPage ? reviewButton : nothing}
        </agent-interface>
      </main>
    `;
  }

  #prefer(change: Preferences): void {
    this.preferences = { ...this.preferences, ...change };
    savePreferences(this.preferences);
  }

  #moveTo(workspace: Pick<Preferences, 'caseId' | 'agent'>): void {
    // One case's chat must never be shown with the other's token, even until the list has opened a new one.
    this.session = undefined;
    this.#prefer(workspace);
  }

  #onSessionChange({ session }: SessionChangeEvent): void {
    this.session = session;
    this.querySelector<HTMLElement>('#sidebar:popover-open')?.hidePopover();
  }

  async #ask(prompt: string): Promise<void> {
    const { session } = this;
    await session?.waitForIdle();
    // The editor shows why a send failed.
    if (session === this.session) await this.chat.sendMessage(prompt).catch(() => undefined);
  }

  /** Only an agent in the page has messages that the page may write to. */
  async #markReviewed(): Promise<void> {
    const { chat } = this;
    const session = this.session as PiSession | undefined;
    const { storage } = chat;
    if (!session || !storage) return;
    await session.waitForIdle();
    const review: Review = { role: 'review', timestamp: Date.now() };
    session.state.messages = [...session.state.messages, review];
    // pi announces no change to its state, so the view and the saved chat are both told.
    chat.refresh();
    await storage.chats.persist(session).flush();
  }
}
