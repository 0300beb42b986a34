import { css } from 'lit';
import { MARGIN } from '../zoom.js';

export const PAGE_GAP = 12;

export const pdfStyles = css`
  .pager {
    display: flex;
    align-items: center;
    gap: var(--_2);
    padding: 0;
    white-space: nowrap;
  }

  .pager input {
    width: calc(4ch + var(--_4));
    min-height: calc(var(--_space) * 7);
    padding: 0 var(--_space);
    color: var(--_text);
    text-align: center;
  }

  .scroller {
    padding-block: ${MARGIN}px;
    overflow-anchor: none;
    background: var(--_hover);
    direction: ltr;
  }

  .zoomed {
    position: relative;
    margin-inline: auto;
  }

  .page {
    position: absolute;
    inset-inline: 0;
    container-type: size;
    margin-inline: auto;
    overflow: clip;
    background: #fff;
    box-shadow: 0 1px 4px #0003;
    forced-color-adjust: none;
  }

  canvas,
  .overlay {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
  }

  .overlay {
    color: transparent;
    font: 1px / 1 sans-serif;
    -webkit-text-size-adjust: none;
    text-size-adjust: none;
  }

  .overlay > * {
    position: absolute;
    min-width: 0;
    min-height: 0;
    padding: 0;
    border-radius: 0;
    white-space: pre;
    transform-origin: 0 0;
  }

  .overlay > span {
    cursor: text;
  }

  .overlay > :is(a, button):hover {
    background: #4553d322;
  }

  .overlay ::selection {
    background: #3b6cff4d;
    color: transparent;
  }

  .overlay br::selection {
    background: transparent;
  }

  .page > .notice {
    position: absolute;
    top: 0;
    inset-inline: 0;
  }
`;
