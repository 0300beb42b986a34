import { css } from 'lit';

/** The colours of highlighted code. */
export const codeColours = css`
  .code-comment {
    color: var(--agent-code-comment, var(--_muted));
  }

  .code-keyword {
    color: var(--agent-code-keyword, oklch(var(--_legible) 0.17 325));
  }

  .code-string {
    color: var(--agent-code-string, oklch(var(--_legible) 0.11 150));
  }

  .code-number {
    color: var(--agent-code-number, oklch(var(--_legible) 0.12 55));
  }

  .code-function {
    color: var(--agent-code-function, oklch(var(--_legible) 0.14 262));
  }

  .code-type {
    color: var(--agent-code-type, oklch(var(--_legible) 0.08 210));
  }

  .code-inserted {
    color: var(--_success);
  }

  .code-deleted {
    color: var(--_danger);
  }
`;
