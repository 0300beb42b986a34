import { css } from 'lit';

export const styles = css`
  :host {
    display: flex;
    flex-direction: column;
    min-height: 0;
  }

  .empty {
    flex: auto;
  }

  /* Above the panel's resizer, which reaches in from the edge. */
  .tools {
    z-index: 2;
    display: flex;
    flex-wrap: wrap;
    justify-content: flex-end;
    gap: var(--_2);
    margin: var(--_3) var(--_2) var(--_space) var(--_4);
  }

  .tools > .field {
    flex: 1 1 0;
  }

  .tools > .notice {
    flex: 1 0 100%;
    max-height: 8em;
    align-items: flex-start;
    overflow: auto;
    font-size: var(--_small);
  }

  .tools > artifact-download::part(download) {
    min-height: var(--_8);
  }

  .tools > artifact-download[variant='icon-button']::part(download) {
    min-width: var(--_8);
  }

  .tools > artifact-download[variant='outlined']::part(download) {
    flex: 1;
  }

  ul {
    margin: 0;
    padding: var(--_2);
    overflow-y: auto;
    overscroll-behavior: contain;
    list-style: none;
  }

  li {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    column-gap: var(--_3);
    padding: var(--_2) var(--_2) var(--_space);
    margin-block-end: 2px;
    border-radius: var(--_radius);
    cursor: pointer;
  }

  li:is(:hover, :focus-within) {
    background: var(--_surface);
  }

  li > :not(.tile) {
    grid-column: 2;
  }

  .tile {
    grid-row: span 2;
    margin-block-start: var(--_space);
  }

  .line {
    display: flex;
    align-items: center;
    gap: var(--_2);
  }

  .dates {
    display: flex;
    flex-wrap: wrap;
    column-gap: var(--_2);
  }

  .query {
    font-family: var(--_mono);
    font-size: calc(var(--_small) * 0.92);
  }

  .actions {
    flex-wrap: wrap;
    gap: 0;
    margin-block-start: calc(var(--_space) / -2);
  }

  .facts {
    display: grid;
    flex: 1 1 0;
    min-width: 0;
  }

  /* The status also takes the room under the file's icon. */
  li artifact-download::part(download-status) {
    margin-block: var(--_space);
    margin-inline-start: calc(-1 * (var(--_tile) + var(--_3)));
    cursor: auto;
  }

  .badge {
    --_tone: var(--_accent-text);
    flex: none;
    padding: 0 calc(var(--_space) * 1.5);
    border: 1px solid transparent;
    border-radius: var(--_radius);
    background: color-mix(in srgb, var(--_tone) 11%, var(--_background));
    color: var(--_tone);
    font-size: calc(var(--_small) * 0.9);
    font-weight: 600;
  }

  .badge.plain {
    --_tone: var(--_muted);
    background: var(--_hover);
  }

  .badge.cut {
    --_tone: var(--_warning);
  }

  @media (hover: hover) and (not (any-pointer: coarse)) {
    li:not(:hover, :focus-within) .icon-button,
    li:not(:hover, :focus-within) artifact-download::part(download) {
      opacity: 0;
    }
  }
`;
