import { css } from 'lit';

export const rowStyles = css`
  agent-message {
    display: flow-root;
    border-radius: var(--_radius);
    outline-offset: -2px;
    transition: background-color 0.4s;
  }

  agent-message > * {
    margin-block: var(--_2) 0;
  }

  agent-message[data-role='user'] {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    justify-items: end;
    padding-top: var(--_2);
  }

  .bubble {
    max-width: 85%;
    padding: var(--_2) calc(var(--_space) * 3.5);
    border: 1px solid transparent;
    border-radius: calc(var(--_radius) * 1.75);
    background: var(--agent-user-background, var(--_hover));
  }

  .buttons {
    display: flex;
    flex-wrap: wrap;
    gap: var(--_2);
  }

  .actions {
    --_action-opacity: 1;
    display: flex;
    flex-wrap: wrap;
    min-height: calc(var(--_space) * 7);
    margin-top: calc(var(--_space) / 2);
    font-size: var(--_small);
  }

  .actions > button {
    opacity: var(--_action-opacity);
  }

  .actions > span {
    margin: auto var(--_2);
  }

  .actions > :disabled {
    opacity: calc(var(--_action-opacity) * 0.45);
  }

  @media (hover: hover) {
    agent-message:not(:hover, :focus-within, [data-last]) .actions:not([data-rated]) {
      --_action-opacity: 0;
    }
  }

  .remark {
    display: flex;
    align-items: center;
    gap: var(--_2);
    color: var(--_muted);
  }

  .remark button {
    flex: none;
    color: var(--_text);
  }

  .notice {
    flex-wrap: wrap;
  }

  .notice > span {
    flex-basis: 14em;
  }

  .disclosure {
    justify-content: start;
    gap: var(--_2);
    max-width: calc(100% + var(--_4));
    margin-inline: calc(var(--_2) * -1);
    color: var(--_muted);
    text-align: start;
  }

  .chevron:dir(rtl) {
    scale: -1 1;
  }

  [aria-expanded='true'] > .chevron {
    rotate: 90deg;
    scale: 1;
  }

  .disclosed {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--_space);
    margin: var(--_space) 0.55em;
    margin-inline-end: 0;
    padding-inline-start: var(--_4);
    border-inline-start: 1px solid var(--_border);
  }

  :is(.thinking, .aside) .markdown {
    color: var(--_muted);
  }

  .tool + .tool,
  .placeholder + .placeholder {
    margin-top: 0;
  }

  .placeholder {
    height: max(24px, var(--_space) * 7);
  }

  /* Few steps, since each one is a frame to paint. */
  .pulse {
    width: 0.65em;
    height: 0.65em;
    margin-block: var(--_3) var(--_2);
    border-radius: 50%;
    background: var(--_accent);
    animation: pulse 0.7s steps(5) infinite alternate;
    forced-color-adjust: none;
  }

  @keyframes pulse {
    to {
      opacity: 0.25;
    }
  }

  agent-cards {
    display: contents;
  }

  artifact-card {
    display: block;
    width: 100%;
    margin-block: var(--_2) var(--_space);
  }

  .link {
    justify-self: start;
    color: var(--_link);
    font-size: var(--_small);
  }
`;
