import { css } from 'lit';

export const figureStyles = css`
  :host {
    display: flex;
    flex-direction: column;
    gap: var(--_3);
    min-height: 0;
    container-type: inline-size;
  }

  .figure {
    display: flex;
    flex: 1 0 200px;
    gap: var(--_4);
    min-height: 0;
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
