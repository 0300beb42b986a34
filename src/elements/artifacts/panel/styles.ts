import { css } from 'lit';

export const styles = css`
  :host {
    display: flex;
    flex: auto;
    min-width: 0;
    min-height: 0;
  }

  .frame {
    display: contents;
  }

  .strip {
    position: relative;
    z-index: 1;
    width: 6px;
    min-height: calc(var(--_8) * 2);
    border-inline-start: 1px solid var(--_border);
    background: var(--_surface);
    cursor: pointer;
  }

  /* The larger hit area is a tab, since a wider strip would cover the chat's scrollbar. */
  .tab {
    position: absolute;
    inset-block-start: 50%;
    inset-inline-end: 0;
    flex-direction: column;
    gap: var(--_space);
    min-width: 24px;
    padding: var(--_2) 2px;
    border-color: var(--_border);
    border-inline-end: 0;
    border-start-end-radius: 0;
    border-end-end-radius: 0;
    outline-offset: -2px;
    background: var(--_surface);
    color: var(--_muted);
    font-size: var(--_small);
    translate: 0 -50%;
  }

  .strip:hover,
  .strip:hover .tab {
    background: var(--_tint);
  }

  .count {
    min-width: 1.5em;
    padding: 0 var(--_space);
    border-radius: var(--_radius);
    background: var(--_hover);
    color: var(--_muted);
    font-size: var(--_small);
    font-weight: 500;
    font-variant-numeric: tabular-nums;
    line-height: 1.5;
    text-align: center;
  }

  .tab > .count {
    background: var(--_accent);
    color: var(--_on-accent);
  }

  .panel {
    position: relative;
    display: none;
    flex: auto;
    flex-direction: column;
    width: var(--_width);
    min-width: 0;
    border-inline-start: 1px solid var(--_border);
    outline: 0;
    background: var(--_background);
  }

  .backdrop,
  [data-open] > .strip {
    display: none;
  }

  [data-open] > .panel {
    display: flex;
  }

  header,
  h2 {
    display: flex;
    align-items: center;
    gap: var(--_2);
  }

  header {
    padding-block: var(--_2);
    padding-inline: var(--_4) var(--_2);
    border-block-end: 1px solid var(--_border);
  }

  .panel:dir(rtl) .icon {
    scale: -1 1;
  }

  h2 {
    flex: 1;
    margin: 0;
    font-size: 1em;
    font-weight: 600;
  }

  artifact-list {
    flex: auto;
  }

  /* An open artifact reaches to the edge, so the handle covers less of it. */
  [data-split] artifact-resizer {
    --_reach: 10px;
  }

  @container agent (width >= 720px) {
    .panel {
      max-width: calc(100cqi - 360px);
    }
  }

  @container agent (width < 720px) {
    .panel,
    .backdrop {
      position: absolute;
      z-index: 10;
      inset: 0;
    }

    .panel {
      inset-inline-start: auto;
      max-width: calc(100% - var(--_8));
    }

    .frame > .strip {
      display: block;
    }

    [data-overlaid] > .backdrop {
      display: block;
      background: var(--_backdrop);
    }

    artifact-resizer,
    [data-overlaid] .tab,
    .frame:not([data-overlaid]) > .panel {
      display: none;
    }
  }
`;
