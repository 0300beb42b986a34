import { css } from 'lit';

export const styles = css`
  :host {
    container: view / inline-size;
    display: flex;
    flex: auto;
    flex-direction: column;
    min-height: 0;
  }

  .header {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--_space);
    min-height: calc(var(--_space) * 11 + 1px);
    padding: 0 var(--_2);
    padding-inline-start: var(--_3);
    border-block-end: 1px solid var(--_border);
  }

  :host([in-dialog]) .header {
    min-height: 0;
    padding: 0 var(--_3) var(--_2);
  }

  /* In line with the dialog's heading. */
  .header > .meta {
    flex: 1 1 0;
    padding-inline-start: var(--_space);
  }

  .header > .meta:has(+ .versions) {
    display: none;
  }

  .back {
    display: flex;
  }

  .title {
    display: grid;
    flex: 1 1 0;
    justify-items: start;
    min-width: 0;
    padding: var(--_space);
    line-height: 1.25;
  }

  .title > * {
    max-width: 100%;
  }

  h2 {
    margin: 0;
    outline: 0 !important;
    font-size: 1em;
    font-weight: 600;
  }

  .versions {
    display: flex;
    align-items: center;
    margin-inline-end: var(--_space);
    white-space: nowrap;
  }

  :host([in-dialog]) .versions {
    margin-inline-end: auto;
  }

  [aria-disabled='true'] {
    background: none;
    opacity: 0.45;
    cursor: default;
  }

  [aria-pressed='true']:enabled {
    background: var(--_tint);
    color: var(--_accent-text);
  }

  :is(.back .icon, .chevron):dir(rtl) {
    scale: -1 1;
  }

  .ask {
    padding-inline: var(--_2);
  }

  artifact-download::part(download-status) {
    margin-block-end: var(--_2);
  }

  .notice {
    margin: var(--_2) var(--_3);
  }

  artifact-viewer,
  artifact-table {
    flex: 1 1 0;
    height: auto;
    min-height: 0;
  }

  artifact-stored-chart {
    --_figure-height: clamp(300px, 55vh, 560px);
    flex: 1 1 0;
    overflow: auto;
  }

  artifact-table {
    padding-block-start: var(--_3);
  }

  @container view (width < 620px) {
    .versions ~ .ask {
      padding: 0;
      border-color: transparent;
      color: var(--_muted);
    }

    .versions ~ .ask > span {
      display: none;
    }
  }

  @container view (width < 480px) {
    :host(:not([in-dialog])) .versions {
      flex-basis: 100%;
      order: 1;
      margin-block-end: var(--_space);
    }
  }

  @media (forced-colors: active) {
    [aria-pressed='true'] {
      border-color: Highlight;
    }
  }
`;
