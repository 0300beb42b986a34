import { html, type CSSResultGroup } from 'lit';
import { state } from 'lit/decorators.js';
import type { AgentStorage } from '../../../storage/index.js';
import { AgentElement } from '../../base/element.js';
import { errorNotice, fieldStyles } from '../../base/fields.js';
import { settingsStrings } from '../../../i18n/en/settings.js';
import { describeStorageProblem } from '../../base/storage-problem.js';
import { sectionStyles } from './styles.js';

/** A part of the settings dialog: it reads from storage, changes it, and says how that went. */
export abstract class SettingsSection extends AgentElement {
  static override styles: CSSResultGroup = [AgentElement.styles, fieldStyles, sectionStyles];

  @state() protected busy = false;
  @state() private problem?: string;
  @state() private outcome = '';

  protected readonly t = this.translator(settingsStrings);

  protected abstract read(storage: AgentStorage): Promise<void>;
  protected abstract renderContent(): unknown;

  protected describe(error: unknown): string {
    return describeStorageProblem(error, this.env.locale);
  }

  /** Runs a change, announces the text that it resolves to, and reads storage again. */
  protected async change(action?: (storage: AgentStorage) => Promise<string | undefined>): Promise<void> {
    this.problem = undefined;
    this.outcome = '';
    this.busy = true;
    try {
      const storage = await this.env.loadStorage();
      const outcome = await action?.(storage);
      await this.read(storage);
      this.outcome = outcome ?? '';
    } catch (error) {
      this.problem = this.describe(error);
    }
    this.busy = false;
    await this.updateComplete;
    this.renderRoot.querySelector('.notice, [role=status]:not(:empty)')?.scrollIntoView({ block: 'nearest' });
  }

  /** Takes the focus off a row's button before the row goes. */
  protected focusForm(): void {
    this.renderRoot.querySelector<HTMLElement>('.field')?.focus();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    void this.change();
  }

  protected override render(): unknown {
    return html`
      ${this.renderContent()} ${errorNotice(this.problem)}
      <p class="meta" role="status">${this.outcome}</p>
    `;
  }
}
