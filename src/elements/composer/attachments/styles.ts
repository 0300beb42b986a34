import { css } from 'lit';

export const styles = css`
  ul {
    display: flex;
    flex-wrap: wrap;
    justify-content: inherit;
    gap: var(--_2);
    margin: 0;
    padding: 0;
  }

  li {
    display: flex;
    align-items: center;
    max-width: min(100%, 17em);
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    background: var(--_background);
  }

  .tile {
    display: flex;
    align-items: center;
    gap: var(--_2);
    min-width: 0;
    padding: var(--_space);
    padding-inline-end: var(--_2);
    border: 0;
    border-radius: inherit;
    outline-offset: -1px;
    text-align: start;
  }

  .thumbnail {
    display: grid;
    flex: none;
    place-items: center;
    width: calc(var(--_space) * 9);
    height: calc(var(--_space) * 9);
    border-radius: calc(var(--_radius) * 0.6);
    background: var(--_tint);
    color: var(--_accent-text);
    overflow: hidden;
  }

  canvas {
    width: inherit;
    height: inherit;
    object-fit: cover;
  }

  .label {
    display: grid;
    justify-items: start;
    line-height: 1.35;
  }

  .label > * {
    max-width: 100%;
  }

  .icon-button {
    margin-inline-end: var(--_space);
  }

  :host([large]) {
    margin-block: var(--_2) var(--_space);
  }

  :host([large]) li {
    max-width: 100%;
  }

  :host([large]) .tile {
    padding: 0;
    cursor: zoom-in;
  }

  /* White, since most drawings with no background of their own are dark lines. */
  :host([large]) .thumbnail {
    display: block;
    flex: auto;
    width: auto;
    height: auto;
    border-radius: inherit;
    background: var(--agent-image-background, #fff);
  }

  :host([large]) canvas {
    display: block;
    max-width: 100%;
    max-height: 400px;
    object-fit: contain;
  }

  @container tray (width < 420px) {
    li {
      flex: 1 1 12em;
      min-width: 0;
      max-width: none;
    }

    .tile {
      flex: 1;
      justify-content: start;
    }
  }
`;
