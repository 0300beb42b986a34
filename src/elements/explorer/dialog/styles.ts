import { css } from 'lit';

export const styles = css`
  :host {
    container-type: inline-size;
    display: flex;
    flex-direction: column;
    min-height: 0;
    overflow-y: auto;
  }

  .toolbar,
  .exports,
  .chips,
  .footer,
  .grid-controls,
  .progress,
  .side-header {
    display: flex;
    align-items: center;
    gap: var(--_2);
  }

  .toolbar,
  .chips {
    flex-wrap: wrap;
    margin: 0;
    padding: 0 var(--_4) var(--_3);
  }

  .search {
    position: relative;
    display: grid;
    flex: 0 1 320px;
    align-items: center;
  }

  .search .icon {
    position: absolute;
    inset-inline-start: var(--_2);
    color: var(--_muted);
  }

  .search input {
    padding-inline-start: calc(var(--_3) + 1.25em);
  }

  .views {
    display: flex;
    padding: 2px;
    border-radius: var(--_radius);
    background: var(--_hover);
  }

  .views button {
    color: var(--_muted);
    font-weight: 500;
  }

  .views [aria-pressed='true'] {
    border-color: var(--_field-border);
    background: var(--_background);
    color: var(--_text);
  }

  /* They keep their room, so that the tabs stay under the pointer. */
  .only-views > :not(.views) {
    visibility: hidden;
  }

  .exports {
    margin-inline-start: auto;
  }

  .exports button {
    min-height: var(--_8);
  }

  .short {
    display: none;
  }

  .chips li {
    display: flex;
    align-items: center;
    max-width: min(100%, 360px);
    border-radius: calc(var(--_radius) * 0.75);
    background: var(--_tint);
    font-size: var(--_small);
  }

  .chips .edit {
    min-width: 0;
    padding-inline-end: var(--_space);
    font-weight: inherit;
  }

  .content {
    position: relative;
    flex: 1;
    min-height: 160px;
    outline: 0;
    border-block: 1px solid var(--_border);
  }

  .content > * {
    position: absolute;
    inset: 0;
  }

  .table {
    display: flex;
  }

  /* Unlike display: none, this keeps the scroll position. */
  .concealed {
    visibility: hidden;
  }

  .rows {
    position: relative;
    display: grid;
    flex: 1;
    overflow: hidden;
  }

  .rows > .empty {
    place-content: safe center;
    overflow: auto;
    position: absolute;
    inset: calc(var(--_8) * 1.5) 0 var(--_4);
  }

  .empty .notice {
    color: var(--_text);
    text-align: start;
  }

  .side {
    display: flex;
    flex-direction: column;
    gap: var(--_2);
    width: 320px;
    padding: var(--_2) var(--_4) var(--_4);
    overflow: auto;
    border-inline-start: 1px solid var(--_border);
    outline-offset: -2px;
  }

  .side-header {
    justify-content: space-between;
    margin-inline-end: calc(var(--_space) * -1);
  }

  h3 {
    margin: 0;
    font-size: 1em;
    font-weight: 600;
  }

  .cell-text {
    min-height: var(--_8);
    overflow: auto;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }

  .notices {
    display: grid;
    gap: var(--_2);
    padding-inline: var(--_4);
  }

  .notices:has(*) {
    padding-top: var(--_2);
  }

  .notices .notice {
    padding-block: calc(var(--_space) * 1.5);
  }

  .question button {
    flex: none;
    font-size: var(--_small);
  }

  progress {
    flex: 1;
    min-width: 0;
    height: var(--_3);
  }

  .footer {
    flex-wrap: wrap;
    padding: var(--_3) var(--_4);
  }

  .status {
    flex: 1 1 auto;
  }

  .grid-controls {
    gap: var(--_space);
  }

  .grid-controls input {
    width: 8.5em;
    min-height: max(24px, var(--_space) * 7);
    margin-inline-start: var(--_space);
    padding-block: 0;
    appearance: textfield;
  }

  ::-webkit-inner-spin-button {
    display: none;
  }

  @container (width < 900px) {
    .search {
      flex: 1 1 160px;
    }

    .long,
    .ask > span {
      display: none;
    }

    .short {
      display: inline;
    }

    .ask {
      padding-inline: var(--_2);
    }
  }

  @container (width < 600px) {
    .search {
      flex: 1 0 100%;
    }

    .only-views .search,
    .toolbar button .icon {
      display: none;
    }

    .table {
      flex-direction: column;
    }

    .side {
      width: auto;
      height: 62%;
      border-inline-start: 0;
      border-top: 1px solid var(--_border);
    }

    .footer,
    .notice {
      flex-wrap: wrap;
      justify-content: flex-end;
    }

    .notice > span {
      flex-basis: 75%;
    }

    .question button {
      padding-inline: var(--_space);
    }

    .status {
      flex-basis: calc(100% - var(--_8) * 2);
    }

    .grid-controls {
      flex: 1;
    }

    .grid-controls form {
      display: contents;
    }

    .grid-controls input {
      flex: 1;
      width: 5em;
      padding-inline: var(--_space);
    }
  }

  @media (forced-colors: active) {
    .views [aria-pressed='true'] {
      border-color: Highlight;
      outline: 1px solid Highlight;
    }
  }
`;
