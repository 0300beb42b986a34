import { html, nothing } from 'lit';
import { ChevronRight } from 'lucide';
import type { Chat } from '../../../chat/chat.js';
import type { Gate } from '../../../chat/outbox.js';
import type { Row } from '../../../chat/row.js';
import type { Copier } from '../../base/copier.js';
import type { Environment } from '../../base/environment.js';
import { icon } from '../../base/icon.js';
import { markdown } from '../../markdown/markdown.js';
import type { chatStrings } from '../../../i18n/en/chat.js';
import type { commonStrings } from '../../../i18n/en/common.js';
import type { markdownStrings } from '../../../i18n/en/markdown.js';
import type { Translate } from '../../../i18n/locale.js';
import type { Entry } from '../../../chat/entry-tree.js';
import { citationsOf, turnCitations } from './cited.js';

const loadDiagrams = () => import('../../viewers/diagram/inline-diagram.js');

/** What the templates of one row work with. */
export interface RowView {
  readonly row: Row;
  readonly chat: Chat;
  readonly env: Environment;
  readonly t: Translate<typeof chatStrings & typeof commonStrings & typeof markdownStrings>;
  readonly copier: Copier;
  /** Whether this is the latest turn of the conversation. */
  readonly isLast: boolean;
  /** Opens or closes one of the row's disclosures. */
  readonly toggle: (section: string) => void;
  /** Templates that load on first use. They are `undefined` until then. `load` must be a constant. */
  readonly part: <Part extends object>(load: () => Promise<Part>) => Part | undefined;
  /** Folds or unfolds the row's turn. */
  readonly toggleTurn: () => void;
  /** Starts editing the message with this text, or stops. */
  readonly edit: (text: string | undefined) => void;
  /** Shows another version of this row. */
  readonly switchTo: (version: Entry, step: -1 | 1) => void;
  /** Starts a request. Its failure is shown by the editor. */
  readonly request: (start: (gate: Gate) => Promise<unknown>) => void;
}

/** Whether to offer what makes the agent answer again: Edit, Regenerate, Retry and Continue. */
export const offersRuns = ({ options }: Environment): boolean => !options.noMessageActions && !options.readOnly;

export function prose(view: RowView, text: string, { streaming = false } = {}): unknown {
  const { chat, env, t } = view;
  const openLink = (url: string) => citationsOf(chat)?.opener(env, url);
  const options = {
    streaming,
    gradual: true,
    breaks: true,
    loadDiagrams,
    imageHosts: env.options.imageHosts,
    openLink,
    citations: turnCitations(view),
    t,
  };
  return html`<div class="markdown">${markdown(text, options)}</div>`;
}

/** A heading that opens a body, which is not rendered while closed. */
export function disclosure(view: RowView, section: string, heading: unknown, body: () => unknown, forceOpen = false) {
  const open = forceOpen || view.row.expanded.has(section);
  return html`
    <button class="disclosure" aria-expanded=${open} @click=${() => view.toggle(section)}>
      ${heading}${icon(ChevronRight, 'chevron')}
    </button>
    ${open ? html`<div class="disclosed" data-section=${section}>${body()}</div>` : nothing}
  `;
}
