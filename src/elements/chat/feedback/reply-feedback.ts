import { css, html, nothing, type CSSResultGroup } from 'lit';
import { property } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { MessageSquare, MessageSquareText, ThumbsDown, ThumbsUp, type IconNode } from 'lucide';
import { MAX_COMMENT_LENGTH, toFeedback, type Feedback } from '../../../chat/feedback.js';
import type { Row } from '../../../chat/row.js';
import { commonStrings } from '../../../i18n/en/common.js';
import { feedbackStrings } from '../../../i18n/en/feedback.js';
import { ChatController } from '../../base/chat-controller.js';
import { define } from '../../base/define.js';
import { AgentElement } from '../../base/element.js';
import { FeedbackEvent } from '../../base/events.js';
import { FocusKeeper } from '../../base/focus-keeper.js';
import { icon, iconButton } from '../../base/icon.js';
import { isComposing, isTouch } from '../../base/keys.js';

const styles = css`
  /* Its buttons join those of the row, and its form takes a line below. */
  :host {
    display: contents;
  }

  .icon-button {
    font-size: var(--_small);
    opacity: var(--_action-opacity);
  }

  .icon-button[aria-pressed='true']:enabled {
    color: var(--_accent-text);
  }

  [aria-pressed='true'] .icon {
    fill: color-mix(in srgb, currentColor 25%, transparent);
  }

  form {
    display: flex;
    flex: 100%;
    flex-wrap: wrap;
    align-items: start;
    justify-content: end;
    gap: var(--_2);
    margin-block: var(--_space) var(--_2);
  }

  textarea {
    flex: 1 1 18em;
    max-height: 10em;
    field-sizing: content;
    resize: none;
  }

  form button {
    min-height: var(--_8);
  }

  [role='alert'] {
    flex: 100%;
    color: var(--_danger);
  }

  @media (forced-colors: active) {
    [aria-pressed='true'] {
      border-color: Highlight;
    }
  }
`;

/**
 * Good reply and Bad reply, with an optional comment.
 * @internal
 */
@define('agent-reply-feedback')
export class ReplyFeedback extends AgentElement {
  static override styles: CSSResultGroup = [AgentElement.styles, styles];

  @property({ attribute: false }) row!: Row;

  readonly #t = this.translator({ ...commonStrings, ...feedbackStrings });

  constructor() {
    super();
    new ChatController(this, { status: () => this.requestUpdate() });
    new FocusKeeper(this, () => this.renderRoot.querySelector<HTMLElement>('[aria-pressed=true]')?.focus());
  }

  get #given(): Feedback | undefined {
    return this.env.chat?.conversation.feedback.get(this.row.id);
  }

  protected override render(): unknown {
    const given = this.#given;
    const { comment } = this.row;
    return html`
      ${this.#renderRating('good', ThumbsUp)}${this.#renderRating('bad', ThumbsDown)}
      ${given && (comment === undefined ? this.#renderOpener(given) : this.#renderForm(comment))}
    `;
  }

  #renderRating(rating: Feedback['rating'], shape: IconNode): unknown {
    const label = this.#t(`feedback.${rating}`);
    return html`
      <button
        type="button"
        class="icon-button"
        aria-label=${label}
        title=${label}
        aria-pressed=${this.#given?.rating === rating}
        @click=${() => this.#toggle(rating)}
      >
        ${icon(shape)}
      </button>
    `;
  }

  #renderOpener({ comment }: Feedback): unknown {
    const open = async () => {
      this.#setComment(comment ?? '');
      await this.updateComplete;
      this.renderRoot.querySelector('textarea')?.focus();
    };
    return comment
      ? iconButton(MessageSquareText, this.#t('feedback.changeComment'), open)
      : iconButton(MessageSquare, this.#t('feedback.addComment'), open);
  }

  #renderForm(comment: string): unknown {
    const t = this.#t;
    const isTooLong = comment.length > MAX_COMMENT_LENGTH;
    const fault = t('feedback.tooLong', { limit: MAX_COMMENT_LENGTH });
    return html`
      <form @submit=${this.#save}>
        <textarea
          class="field"
          rows="1"
          dir=${comment ? 'auto' : nothing}
          aria-label=${t('feedback.comment')}
          aria-invalid=${isTooLong}
          placeholder=${t('feedback.comment')}
          .value=${live(comment)}
          @input=${({ target }: InputEvent) => this.#setComment((target as HTMLTextAreaElement).value)}
          @keydown=${this.#onKeyDown}
        ></textarea>
        <button type="button" class="outlined" @click=${() => this.#setComment(undefined)}>
          ${t('common.cancel')}
        </button>
        <button class="primary" ?disabled=${isTooLong}>${t('feedback.save')}</button>
        ${isTooLong ? html`<span class="meta" role="alert">${fault}</span>` : nothing}
      </form>
    `;
  }

  #toggle(rating: Feedback['rating']): void {
    const given = this.#given;
    const withdraws = given?.rating === rating;
    this.#setComment(withdraws ? undefined : (this.row.comment ?? given?.comment ?? ''));
    this.#give(withdraws ? null : { ...given, rating });
  }

  #onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    if (event.key === 'Enter' && !event.shiftKey && !isTouch()) this.#save(event);
    if (event.key !== 'Escape') return;
    event.stopPropagation();
    this.#setComment(undefined);
  }

  #save(event: Event): void {
    event.preventDefault();
    const given = this.#given;
    const comment = this.row.comment?.trim() ?? '';
    if (!given || comment.length > MAX_COMMENT_LENGTH) return;
    this.#setComment(undefined);
    if (comment !== (given.comment ?? '')) this.#give(toFeedback({ ...given, comment }));
  }

  #setComment(comment: string | undefined): void {
    this.row.comment = comment;
    this.requestUpdate();
  }

  #give(feedback: Feedback | null): void {
    const { id: entryId } = this.row;
    this.env.chat?.conversation.rate(entryId, feedback);
    this.dispatchEvent(new FeedbackEvent({ entryId, rating: null, ...feedback }));
  }
}

declare global {
  interface HTMLElementTagNameMap {
    /** @internal */
    'agent-reply-feedback': ReplyFeedback;
  }
}
