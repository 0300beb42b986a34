import { css } from 'lit';

export const styles = css`
  :host {
    display: flex;
    flex-direction: column;
    gap: var(--_3);
    padding: var(--_3) var(--_4);
    overflow: auto;
  }

  .empty {
    flex: 1;
  }

  .notice {
    color: var(--_text);
    text-align: start;
  }

  .controls {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(130px, 1fr));
    gap: var(--_2);
    max-width: 720px;
  }

  label {
    display: grid;
    gap: 2px;
  }

  .figure {
    display: flex;
    flex: 1 0 200px;
    gap: var(--_4);
    min-height: 0;
  }

  .figure[aria-busy='true'] {
    opacity: 0.45;
    transition: opacity 0.15s 0.15s;
  }

  artifact-plot {
    flex: 1;
  }

  .data {
    width: 320px;
    contain: size;
    overflow: auto;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
  }

  table {
    width: 100%;
    border-spacing: 0;
    table-layout: fixed;
    font-size: var(--_small);
    font-variant-numeric: tabular-nums;
  }

  th,
  td {
    padding: var(--_space) var(--_2);
    overflow-wrap: anywhere;
    text-align: start;
  }

  th {
    position: sticky;
    top: 0;
    background: var(--_surface);
    font-weight: 600;
  }

  tr > :last-child {
    text-align: end;
  }

  .caption {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: var(--_2);
  }

  .caption button {
    flex: none;
  }

  @container (width < 700px) {
    .figure:has(.data) artifact-plot {
      display: none;
    }

    .data {
      flex: 1;
    }
  }
`;
