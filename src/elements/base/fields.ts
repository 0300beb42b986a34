import { css, html, nothing, type TemplateResult } from 'lit';
import { CircleAlert } from 'lucide';
import { icon } from './icon.js';
import { isComposing } from './keys.js';

export const fieldStyles = css`
  form,
  label {
    display: grid;
    gap: var(--_3);
    min-width: 0;
  }

  label {
    gap: var(--_space);
    font-weight: 500;
  }

  .switch {
    display: flex;
    align-items: center;
    gap: var(--_2);
    min-height: 24px;
    font-weight: normal;
  }

  .switch > input {
    margin: 0;
  }

  label > .field {
    font-weight: normal;
  }

  p {
    margin: 0;
    overflow-wrap: anywhere;
  }
`;

/** Its value is never bound, so a key is in the DOM only while it is being typed. */
export const keyField = (label: string, { required = true, autofocus = false } = {}): TemplateResult => html`
  <label>
    ${label}
    <input
      class="field"
      name="key"
      type="password"
      dir="ltr"
      autocomplete="off"
      ?required=${required}
      ?autofocus=${autofocus}
    />
  </label>
`;

/** Anything else cannot go into a header, and the browser's error about it would quote the key. */
export const isKey = (text: string): boolean => /^[!-~]+$/.test(text);

export const errorNotice = (text?: string): unknown =>
  text ? html`<div class="notice error" role="alert">${icon(CircleAlert)}<span>${text}</span></div>` : nothing;

/** Keeps the page from navigating, and hands over the form's trimmed values by name. */
export const onSubmit =
  (submit: (valueOf: (name: string) => string, form: HTMLFormElement) => unknown) =>
  (event: SubmitEvent): void => {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    const data = new FormData(form);
    submit((name) => ((data.get(name) as string | null) ?? '').trim(), form);
  };

/** The Enter that ends a composition must not submit the form. */
export function guardEnter(event: KeyboardEvent): void {
  if (event.key === 'Enter' && isComposing(event)) event.preventDefault();
}
