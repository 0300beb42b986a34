import { css } from 'lit';

export const styles = css`
  .pair,
  form {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: var(--_2);
    margin-bottom: var(--_3);
  }

  form button {
    grid-column: 1 / -1;
  }

  input:disabled {
    opacity: 0.45;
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

  ol {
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
