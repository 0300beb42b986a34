import { css } from 'lit';

/** Text, buttons, fields, notices and empty states, as every element draws them. */
export const controls = css`
  :host {
    display: block;
    box-sizing: border-box;
    /* An inherited pre would turn the white space of templates into blank lines. */
    white-space: normal !important;
  }

  /* Set inside the shadow root, where a page's reset of the host cannot reach. */
  :where(:host > *) {
    color: var(--_text);
    font: var(--_size) / 1.55 var(--_font);
    letter-spacing: normal;
    word-spacing: normal;
    text-align: start;
    text-indent: 0;
    text-shadow: none;
    text-transform: none;
    word-break: normal;
    hyphens: manual;
    list-style: disc;
    cursor: auto;
    caret-color: auto;
    -webkit-text-fill-color: currentcolor;
    scrollbar-color: var(--_field-border) transparent;
  }

  *,
  ::before,
  ::after {
    box-sizing: border-box;
    scrollbar-width: thin;
  }

  :host([hidden]),
  [hidden] {
    display: none !important;
  }

  :focus-visible {
    outline: 2px solid var(--_accent-text);
    outline-offset: 1px;
  }

  .icon {
    flex: none;
    width: 1.15em;
    height: 1.15em;
  }

  .spin {
    animation: spin 1s linear infinite;
  }

  @keyframes spin {
    to {
      rotate: 1turn;
    }
  }

  :where(button, input, select, textarea) {
    color: inherit;
    font: inherit;
  }

  /* On a page with no doctype, a table inherits none of these. */
  :where(table) {
    color: inherit;
    font: inherit;
    text-align: inherit;
    white-space: inherit;
  }

  :where(button) {
    display: inline-flex;
    align-items: center;
    justify-content: center;
    gap: calc(var(--_space) * 1.5);
    min-width: max(24px, var(--_space) * 7);
    min-height: max(24px, var(--_space) * 7);
    padding: 0 var(--_2);
    border: 1px solid transparent;
    border-radius: calc(var(--_radius) * 0.75);
    background: none;
    cursor: pointer;
  }

  :where(button:enabled:hover) {
    background: var(--_hover);
  }

  button:disabled {
    opacity: 0.45;
    cursor: default;
  }

  .icon-button {
    flex: none;
    padding: 0;
    color: var(--_muted);
  }

  .icon-button:enabled:hover {
    color: var(--_text);
  }

  .outlined,
  .primary {
    padding: 0 var(--_3);
    border-color: var(--_border);
    font-weight: 500;
    white-space: nowrap;
  }

  .primary {
    border-color: transparent;
    background: var(--_accent);
    color: var(--_on-accent);
  }

  .primary:enabled:hover {
    background: color-mix(in srgb, var(--_accent) 85%, var(--_text));
  }

  .field {
    min-width: 0;
    min-height: var(--_8);
    padding: var(--_space) var(--_2);
    border: 1px solid var(--_field-border);
    border-radius: calc(var(--_radius) * 0.75);
    background: var(--_background);
  }

  ::placeholder {
    color: var(--_muted);
    opacity: 1;
  }

  input,
  progress {
    accent-color: var(--_accent);
  }

  .meta {
    color: var(--_muted);
    font-size: var(--_small);
    font-variant-numeric: tabular-nums;
  }

  .truncate {
    min-width: 0;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .notice {
    --_tone: var(--_muted);
    display: flex;
    align-items: center;
    gap: var(--_2);
    padding: var(--_2) var(--_3);
    border: 1px solid color-mix(in srgb, var(--_tone) 30%, var(--_background));
    border-radius: var(--_radius);
    background: color-mix(in srgb, var(--_tone) 6%, var(--_background));
    overflow-wrap: anywhere;
  }

  .notice.error {
    --_tone: var(--_danger);
  }

  .notice.warning {
    --_tone: var(--_warning);
  }

  .notice > .icon {
    color: var(--_tone);
  }

  .notice > span {
    flex: 1;
  }

  .empty {
    display: grid;
    place-content: center;
    justify-items: center;
    gap: var(--_2);
    padding: var(--_6);
    color: var(--_muted);
    text-align: center;
    text-wrap: balance;
  }

  .empty > .icon {
    font-size: 1.6em;
    stroke-width: 1.5;
  }

  .empty > strong {
    color: var(--_text);
    font-weight: 600;
  }

  /* A right-to-left page shows English until it is given strings, and "1 of 2" must not come out as "of 2 1". */
  :where(.meta, .notice > span, .body > p, :placeholder-shown):where(:dir(rtl)) {
    unicode-bidi: plaintext;
    text-align: right;
  }

  .empty,
  .empty *,
  .outlined,
  ::placeholder {
    unicode-bidi: plaintext;
  }

  .visually-hidden {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }

  /* Smaller text makes iOS zoom in on focus. */
  @media (pointer: coarse) {
    input,
    select,
    textarea {
      font-size: max(16px, 1em);
    }
  }

  @media (forced-colors: active) {
    /* The browser leaves the colour of an SVG alone. */
    .icon {
      color: inherit !important;
    }

    [aria-disabled='true'] {
      border-color: GrayText !important;
      color: GrayText !important;
    }
  }

  @media (prefers-reduced-motion: reduce) {
    *,
    ::before,
    ::after {
      animation: none !important;
      transition: none !important;
    }
  }
`;
