import type { AgentInterface, PiSession, SessionChangeEvent } from 'agent-interface';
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
import { MODELS, openWorkspace, type Workspace } from './workspace.js';

const SUGGESTED: PromptName[] = ['calls', 'million', 'summary', 'markdown'];

/** The host page. It has no shadow root, so it is styled and themed like any other page. */
@customElement('demo-app')
export class App extends LitElement {
  @state() private preferences = loadPreferences();
  @state() private session?: PiSession;
  @state() private copiedTheme?: Theme;
  @query('agent-interface') private readonly chat!: AgentInterface;

  /** Kept, so that a reply in one case goes on while the user is in the other. */
  readonly #workspaces = new Map<Case, Workspace>();

  protected override createRenderRoot() {
    return this;
  }

  protected override willUpdate(): void {
    applyToPage(this.preferences);
  }

  protected override render() {
    const { case: current, locale, scheme, theme } = resolve(this.preferences);
    const workspace = this.#workspaces.get(current) ?? openWorkspace(current);
    this.#workspaces.set(current, workspace);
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

  #sidebar({ storage, createSession }: Workspace, text: Text) {
    const { case: current, locale, scheme } = resolve(this.preferences);
    const options = (choices: readonly { id: string; name: string }[], chosen: string) =>
      choices.map(({ id, name }) => html`<option value=${id} .selected=${id === chosen}>${name}</option>`);
    return html`
      <aside id="sidebar" popover aria-label=${text.sidebar}>
        <header>
          <span class="logo">${icon(Table2)}</span>
          <strong>Casework</strong>
          <select aria-label=${text.case} @change=${this.#onCaseChange}>
            ${options(CASES, current.id)}
          </select>
        </header>
        <agent-session-list
          .storage=${storage}
          .createSession=${createSession}
          @agent-session-change=${this.#onSessionChange}
        ></agent-session-list>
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

  #main({ storage, artifactSource }: Workspace, current: Case, language: Language) {
    const text = TEXT[language];
    const scripted = this.session && isScripted(this.session.state.model);
    const example = (name: PromptName) => html`
      <button popovertarget="examples" @click=${() => this.#ask(PROMPTS[name][language])}>
        ${PROMPTS[name][language]} <small>${text.features[name]}</small>
      </button>
    `;
    return html`
      <main>
        <agent-interface
          approve-tools="export_payments"
          .storage=${storage}
          .artifactSource=${artifactSource}
          .session=${this.session}
          .models=${MODELS}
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
            <p dir="auto">${text.hint}<br />${scripted ? text.scriptedHint : nothing}</p>
          </div>
          <button
            slot="editor-actions"
            class="icon"
            title=${text.markReviewed}
            aria-label=${text.markReviewed}
            @click=${this.#markReviewed}
          >
            ${icon(BadgeCheck)}
          </button>
        </agent-interface>
      </main>
    `;
  }

  #prefer(change: Preferences): void {
    this.preferences = { ...this.preferences, ...change };
    savePreferences(this.preferences);
  }

  #onCaseChange(event: Event): void {
    // One case's chat must never be shown with the other's token, even until the list has opened a new one.
    this.session = undefined;
    this.#prefer({ caseId: valueOf(event) });
  }

  #onSessionChange({ session }: SessionChangeEvent): void {
    this.session = session as PiSession | undefined;
    this.querySelector<HTMLElement>('#sidebar:popover-open')?.hidePopover();
  }

  async #ask(prompt: string): Promise<void> {
    const { session } = this;
    await session?.waitForIdle();
    // The editor shows why a send failed.
    if (session === this.session) await this.chat.sendMessage(prompt).catch(() => undefined);
  }

  async #markReviewed(): Promise<void> {
    const { session, chat } = this;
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
