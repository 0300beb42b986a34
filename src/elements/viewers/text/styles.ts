import { css } from 'lit';

/** Numbered rows of text, as the text viewer and the diff draw them. */
export const rowStyles = css`
  .code {
    --_gutter: calc(var(--_digits, 2) * 1ch + var(--_6));
    color: var(--agent-code-text, var(--_text));
    direction: ltr;
    font: var(--_small) / round(1.6em, 1px) var(--_mono);
    tab-size: 4;
  }

  .row {
    position: relative;
    min-height: 1lh;
    padding-inline: var(--_gutter) var(--_3);
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }

  /* Generated, so that it is neither copied nor found. */
  .row::before {
    content: attr(data-number);
    content: attr(data-number) / '';
    position: absolute;
    left: var(--_3);
    width: calc(var(--_digits, 2) * 1ch);
    color: var(--_muted);
    text-align: right;
    white-space: pre;
  }
`;

export const textStyles = css`
  .code {
    overflow-anchor: none;
  }

  .sheet {
    position: relative;
    box-sizing: content-box;
    padding-block: var(--_2);
  }

  .probe {
    position: absolute;
    width: 1px;
    height: 1lh;
  }

  .code:not(.wrapped) .row {
    width: max-content;
    height: 1lh;
    white-space: pre;
  }

  .code:not(.wrapped) .chunk {
    width: max-content;
    min-width: 100%;
  }

  .whole .chunk:not(:last-child) {
    content-visibility: auto;
    contain-intrinsic-size: auto 0 auto 32lh;
  }

  .windowed {
    position: absolute;
    min-width: 100%;
  }
`;
