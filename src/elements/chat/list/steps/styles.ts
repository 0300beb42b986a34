import { css } from 'lit';

export const styles = css`
  .outcome::before {
    content: '·' / '';
    margin-inline-end: var(--_2);
    color: var(--_muted);
  }

  .summary .markdown {
    color: var(--_muted);
  }

  .tool > .disclosure {
    width: calc(100% + var(--_4));
  }

  .tool .name {
    min-width: 0;
    max-width: 55%;
    color: var(--_text);
  }

  /* Nobody should approve a tool whose name is cut off. */
  [data-status='approval'] > .disclosure .name {
    max-width: none;
    white-space: normal;
    overflow-wrap: anywhere;
  }

  .tool .hint {
    display: flex;
    flex: 1;
    min-width: 0;
  }

  /* A path's folders are used up before its file name loses a letter. */
  .hint > .file-name {
    flex: none;
    max-width: 100%;
  }

  .tool .state {
    white-space: nowrap;
  }

  .tool .cause {
    display: -webkit-box;
    margin-bottom: var(--_space);
    padding-inline-start: calc(var(--_size) * 1.15 + var(--_2) + 1px);
    overflow: hidden;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
  }

  [data-status='done'] .status {
    color: var(--_success);
  }

  [data-status='failed'] :is(.status, .state) {
    color: var(--_danger);
  }

  [data-status='approval'] :is(.status, .state) {
    color: var(--_warning);
  }

  .disclosed .buttons {
    margin-top: var(--_space);
  }

  .answer {
    white-space: pre-line;
    overflow-wrap: anywhere;
  }

  artifact-card[compact] {
    display: inline-flex;
    width: auto;
    margin: 0;
  }

  .tool > artifact-card[compact] {
    margin-inline-start: calc(var(--_size) * 1.15 + var(--_2));
  }

  .results {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--_3);
    margin-block: var(--_4) var(--_space);
  }

  .results > artifact-card {
    margin: 0;
  }

  .chips {
    display: flex;
    flex-wrap: wrap;
    gap: var(--_2);
  }

  .chips:not(:has(*)) {
    display: none;
  }
`;
