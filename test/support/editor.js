import { fixture, html } from '@open-wc/testing';
import '../../src/elements/composer/message-editor.ts';
import { scriptedAgent } from './agent.js';
import { find, findAll, textOf } from './dom.js';

/** A `<message-editor>` alone on a real agent, with the gestures and readings that tests need. */
export async function mountEditor({ options, storage, ...agentOptions } = {}) {
  const agent = scriptedAgent(agentOptions);
  const editor = await fixture(
    html`<message-editor .session=${agent} .options=${options} .storage=${storage}></message-editor>`,
  );
  const field = find(editor, 'textarea');
  return {
    agent,
    editor,
    field,
    type(text) {
      field.value = text;
      field.dispatchEvent(new InputEvent('input', { bubbles: true }));
      return editor.updateComplete;
    },
    enter: (init) => field.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', cancelable: true, ...init })),
    choose(...files) {
      const input = find(editor, 'input[type=file]');
      input.files = transferOf(files).files;
      input.dispatchEvent(new Event('change'));
    },
    tiles: () => findAll(editor, 'button.tile').map(({ title }) => title),
    alerts: () => findAll(editor, '[role=alert]').map(textOf).join('\n'),
  };
}

export function transferOf(files, texts = {}) {
  const transfer = new DataTransfer();
  for (const file of files) transfer.items.add(file);
  for (const [type, text] of Object.entries(texts)) transfer.setData(type, text);
  return transfer;
}

/** The first block of each user message. */
export const sentTexts = ({ state }) =>
  state.messages.filter(({ role }) => role === 'user').map(({ content }) => content[0].text);
