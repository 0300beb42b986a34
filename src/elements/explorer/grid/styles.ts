import { css } from 'lit';

export const styles = css`
  :host {
    position: relative;
    min-width: 0;
    min-height: 0;
  }

  [role='grid'] {
    --_gutter: calc(var(--_digits) * var(--_size) * 0.56 + var(--_4));
    --_line: color-mix(in srgb, var(--_border) 60%, var(--_background));
    position: absolute;
    inset: 0;
    contain: strict;
    overflow: auto;
    overflow-anchor: none;
    overscroll-behavior: contain;
    outline: none;
    font-size: calc(var(--_size) * 0.93);
    font-variant-numeric: tabular-nums;
    cursor: default;
    -webkit-user-select: none;
    user-select: none;
  }

  .header,
  [role='rowgroup'] {
    width: calc(var(--_gutter) + var(--_columns));
    min-width: 100%;
  }

  .header {
    position: sticky;
    top: 0;
    z-index: 2;
    height: max(26px, 1.5em + var(--_space) * 2.5);
    background: var(--_surface);
    box-shadow: 0 1px var(--_border);
    font-weight: 600;
  }

  [role='rowgroup'] {
    position: relative;
    overflow: clip;
    line-height: calc(var(--_row) - 1px);
  }

  /* A veil fades stale rows. Their own opacity would have them all painted again first. */
  .stale::after {
    content: '';
    position: absolute;
    inset: 0;
    z-index: 1;
    background: var(--_background);
    opacity: 0.55;
    pointer-events: none;
    animation: veil 0.15s 0.15s backwards;
  }

  @keyframes veil {
    from {
      opacity: 0;
    }
  }

  [role='rowgroup'] > div {
    position: absolute;
    inset-inline: 0;
    height: var(--_row);
    border-bottom: 1px solid var(--_line);
    content-visibility: auto;
  }

  [role='rowgroup'] > :hover {
    background: var(--_surface);
  }

  .number {
    position: sticky;
    inset-inline-start: 0;
    z-index: 1;
    width: var(--_gutter);
    height: 100%;
    padding-inline-end: var(--_2);
    border-inline-end: 1px solid var(--_border);
    background: var(--_surface);
    color: var(--_muted);
    font-size: 0.9em;
    text-align: end;
    white-space: nowrap;
  }

  .cell {
    position: absolute;
    inset-block: 0;
    border-inline-end: 1px solid var(--_line);
  }

  [role='gridcell'] {
    padding-inline: var(--_2);
    text-align: left;
  }

  /* A cell is clipped at the end of its own text, and aligned as the page is. Digits line up only on the right. */
  [role='gridcell'] bdi {
    display: block;
  }

  [role='gridcell']:is(.numeric, :dir(rtl)) {
    text-align: right;
  }

  [aria-selected='true'] {
    background: var(--_tint);
  }

  [role='grid']:focus-within .active {
    outline: 2px solid var(--_accent-text);
    outline-offset: -2px;
  }

  /* By a class, as the veil is, since a rule on aria-busy would restyle every cell whenever the grid itself is busy. */
  .pending .cell bdi {
    display: inline-block;
    width: 60%;
    height: 0.6em;
    border-radius: var(--_radius);
    background: var(--_hover);
  }

  .header .cell,
  .name {
    display: flex;
    align-items: center;
  }

  .header .cell {
    padding-inline-end: var(--_space);
    border-color: var(--_border);
  }

  .name {
    flex: 1;
    align-self: stretch;
    gap: var(--_space);
    min-width: 0;
    padding-inline: var(--_2) var(--_space);
    cursor: pointer;
  }

  .numeric .name:dir(ltr) {
    justify-content: flex-end;
  }

  .name .icon {
    color: var(--_accent-text);
  }

  .name .type {
    display: flex;
    flex: none;
    font-size: 0.85em;
  }

  .name .type .icon,
  .missing {
    color: var(--_muted);
  }

  .misfit {
    text-decoration: underline wavy var(--_warning) 1px;
    text-underline-offset: 3px;
  }

  mark {
    border-radius: 2px;
    background: color-mix(in srgb, var(--_warning) 32%, transparent);
    color: inherit;
  }

  .header button {
    min-width: 24px;
    min-height: 24px;
    font-size: 0.9em;
  }

  .header button.filtered {
    background: var(--_accent);
    color: var(--_on-accent);
  }

  .resizer {
    position: absolute;
    inset-block: 0;
    inset-inline-end: -5px;
    z-index: 1;
    width: 9px;
    cursor: col-resize;
    touch-action: none;
  }

  .header .cell:last-of-type .resizer {
    inset-inline-end: -1px;
    width: 5px;
  }

  .resizer:hover {
    background: linear-gradient(var(--_accent-text) 0 0) center / 2px 100% no-repeat;
  }

  @media (forced-colors: active) {
    mark,
    [aria-selected='true'],
    .header button.filtered {
      background: Highlight;
      color: HighlightText;
      forced-color-adjust: none;
    }
  }
`;
