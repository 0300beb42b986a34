import { css } from 'lit';

export const styles = css`
  :host {
    width: 100%;
    height: 100%;
    min-width: 0;
    min-height: 0;
  }

  .frame {
    position: relative;
    isolation: isolate;
    container: agent / inline-size;
    display: flex;
    height: 100%;
    max-height: inherit;
    min-height: inherit;
    overflow: clip;
    border-radius: inherit;
    background: var(--_background);
  }

  .chat {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
  }

  .header {
    display: flex;
    align-items: center;
    gap: var(--_space);
    min-height: calc(var(--_space) * 11 + 1px);
    padding: var(--_space) var(--_4);
    border-bottom: 1px solid var(--_border);
  }

  .header slot {
    display: block;
    flex: 1;
    min-width: 0;
  }

  .header.bare:not(:has(button)) {
    display: none;
  }

  message-list {
    flex: auto;
    height: auto;
  }
`;
