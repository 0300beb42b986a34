import { css } from 'lit';

export const styles = css`
  .pair {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: var(--_2);
    margin-bottom: var(--_3);
  }

  .type {
    display: grid;
    grid-template-columns: auto 1fr;
    align-items: center;
    gap: var(--_4);
    margin-top: var(--_4);
    padding-top: var(--_4);
    border-top: 1px solid var(--_border);
  }

  .type span {
    color: var(--_muted);
  }

  .misfits {
    display: grid;
    grid-template-columns: 100%;
    gap: var(--_2);
    margin-top: var(--_3);
    padding: var(--_2) var(--_3) var(--_3);
    border-radius: var(--_radius);
    background: color-mix(in srgb, var(--_warning) 10%, var(--_background));
  }

  button[aria-pressed='true'] {
    border-color: var(--_accent-text);
    background: var(--_tint);
  }

  h4 {
    margin: var(--_4) 0 var(--_2);
    color: var(--_muted);
    font-size: var(--_small);
    font-weight: 600;
  }

  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: var(--_space) var(--_4);
    margin: 0;
    font-variant-numeric: tabular-nums;
  }

  dt {
    color: var(--_muted);
  }

  dd {
    margin: 0;
    text-align: end;
  }

  ol,
  ul {
    display: grid;
    gap: 2px;
    margin: 0;
    padding: 0;
    list-style: none;
  }

  li {
    position: relative;
    min-width: 0;
  }

  .histogram {
    grid-auto-flow: column;
    grid-auto-columns: 1fr;
    height: calc(var(--_8) * 3);
    border-bottom: 1px solid var(--_border);
  }

  .histogram li:hover {
    background: var(--_hover);
  }

  .histogram .filled::before {
    content: '';
    position: absolute;
    inset: auto 0 0;
    height: max(1px, 100% * var(--_share));
    background: var(--_accent);
  }

  .ends {
    display: flex;
    justify-content: space-between;
  }

  .top-values li::before {
    content: '';
    position: absolute;
    inset-block: 0;
    width: calc(100% * var(--_share));
    border-radius: calc(var(--_radius) * 0.5);
    background: var(--_tint);
  }

  .top-values button {
    position: relative;
    justify-content: space-between;
    width: 100%;
  }

  .notice {
    flex-wrap: wrap;
  }

  .notice > span {
    flex-basis: 80%;
  }

  @media (forced-colors: active) {
    .histogram .filled::before {
      background: CanvasText;
    }

    button[aria-pressed='true'] {
      outline: 2px solid Highlight;
    }
  }
`;
