import { css } from 'lit';

export const styles = css`
  :host {
    height: 100%;
    min-height: 0;
  }

  .list,
  .viewport {
    display: flex;
    flex-direction: column;
  }

  .list {
    height: 100%;
    background: var(--_background);
  }

  /* The intrinsic height is what shows where the page sets none. */
  .viewport {
    position: relative;
    flex: auto;
    min-height: 0;
    contain: size;
    contain-intrinsic-height: 440px;
  }

  /* As a flex item, it would have the whole chat laid out again with each new word. */
  .scroller {
    position: absolute;
    inset: 0;
    contain: strict;
    overflow: hidden auto;
    overflow-anchor: none;
    scrollbar-gutter: stable both-edges;
    overscroll-behavior-y: contain;
    outline-offset: -2px;
  }

  /* Not :has(), which would restyle every row whenever a node is added to one. */
  .content[data-empty] {
    display: grid;
    min-height: 100%;
  }

  agent-message,
  .tail,
  .footer > div {
    width: min(100%, var(--_measure) + var(--_8));
    margin-inline: auto;
    padding-inline: var(--_4);
  }

  .tail {
    min-height: var(--_4);
  }

  .rows {
    position: relative;
    display: flow-root;
  }

  agent-message[data-away] {
    position: absolute;
    inset-inline: 0;
  }

  .content[data-empty] > :is(.rows, .tail) {
    display: none;
  }

  .tail .remark {
    padding-block: var(--_2) var(--_4);
  }

  .jump {
    position: absolute;
    bottom: var(--_3);
    align-self: center;
    border-radius: calc(var(--_radius) * 2);
    box-shadow: var(--_shadow);
    font-size: var(--_small);
  }

  .jump,
  .jump:hover {
    background: var(--_background);
  }

  /* The same gutters as the scroller, so that it lines up with the rows. */
  .footer {
    flex: none;
    overflow: hidden;
    scrollbar-gutter: stable both-edges;
  }

  .footer > div {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 var(--_space);
  }

  .context {
    display: flex;
    align-items: center;
    gap: var(--_2);
    margin-inline-end: auto;
  }

  .context + .usage {
    margin-inline-start: 0;
  }

  .gauge {
    width: 1em;
    height: 1em;
    border-radius: 50%;
    background: conic-gradient(currentColor calc(var(--_share) * 100%), var(--_border) 0);
    mask: radial-gradient(closest-side, transparent 55%, #000 62%);
  }

  .gauge[data-high] {
    color: var(--_warning);
  }

  .usage {
    margin-inline-start: auto;
    padding-block: var(--_space);
  }

  .empty slot > .icon {
    font-size: 1.6em;
    stroke-width: 1.5;
  }

  .empty strong {
    color: var(--_text);
    font-weight: 600;
    font-size: 1.3em;
  }

  .suggestions {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: var(--_2);
    max-width: var(--_measure);
    margin-top: var(--_3);
  }

  .suggestions button {
    padding: calc(var(--_space) * 1.5) var(--_3);
    border-color: var(--_border);
    border-radius: var(--_radius);
    color: var(--_text);
  }
`;
