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
    max-width: 880px;
  }

  label {
    display: grid;
    gap: 2px;
  }

  artifact-figure {
    flex: 1 0 auto;
  }

  artifact-figure[aria-busy='true'] {
    opacity: 0.45;
    transition: opacity 0.15s 0.15s;
  }
`;
