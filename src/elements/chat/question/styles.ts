import { css } from 'lit';

export const questionStyles = css`
  :host {
    margin-block: var(--_2);
  }

  form {
    max-width: 36em;
    padding: var(--_3) var(--_4) var(--_4);
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    background: var(--_surface);
    overflow-wrap: anywhere;
  }

  #message {
    font-weight: 600;
    white-space: pre-line;
  }

  .entry,
  .choices {
    display: grid;
    gap: var(--_space);
    min-width: 0;
  }

  .label {
    font-weight: 500;
  }

  .label > .meta {
    font-weight: normal;
  }

  .choices[data-type='boolean'] {
    grid-template-columns: repeat(2, minmax(0, 8em));
  }

  .field:is([type='number'], [type='date']) {
    max-width: calc(16em + var(--_space));
  }

  .field[data-type='json'] {
    font-family: var(--_mono);
  }

  .field[aria-invalid='true'] {
    border-color: var(--_danger);
  }

  .choice {
    display: flex;
    align-items: center;
    gap: var(--_2);
    min-height: var(--_8);
    padding: var(--_space) var(--_2);
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 0.75);
    background: var(--_background);
    font-weight: normal;
    cursor: pointer;
  }

  .choice:hover {
    border-color: var(--_field-border);
  }

  .choice:has(:checked) {
    border-color: var(--_accent);
    background: var(--_tint);
  }

  .choice > input {
    flex: none;
    margin: 0;
  }

  .fault {
    color: var(--_danger);
  }

  .buttons {
    display: flex;
    flex-wrap: wrap;
    gap: var(--_2);
  }
`;
