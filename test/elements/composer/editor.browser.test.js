import { expect, fixture, html, nextFrame } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { directStream } from '../../../src/agents/pi/connection.ts';
import { openStorage } from '../../../src/storage/index.ts';
import { StorageError } from '../../../src/storage/errors.ts';
import { LiveReply, model, scriptedAgent, scriptedStream, user } from '../../support/agent.js';
import { button, buttons, find, findAll, focused, textOf, until } from '../../support/dom.js';
import { mountEditor, sentTexts } from '../../support/editor.js';

const note = () => new File(['Buy milk'], 'note.txt');

describe('<message-editor>', () => {
  it('takes focus only when asked, sends on Enter and breaks the line on Shift+Enter', async () => {
    const { agent, editor, field } = await mountEditor({ replies: ['Hi'] });
    expect(focused() === field).to.equal(false);
    editor.focus();
    await until(() => focused() === field);
    for (const keys of [{ press: 'Enter' }, { type: 'a' }, { down: 'Shift' }, { press: 'Enter' }, { up: 'Shift' }]) {
      await sendKeys(keys);
    }
    await sendKeys({ type: 'b' });
    await sendKeys({ press: 'Enter' });
    await until(() => agent.state.messages.length === 2);
    expect(sentTexts(agent)).to.eql(['a\nb']);
    expect(field.value).to.equal('');
  });

  it('grows with its text up to a limit, and shrinks again', async () => {
    const { field, type } = await mountEditor();
    const heights = [];
    for (const lines of [1, 3, 500, 5000, 1]) {
      await type('\n'.repeat(lines - 1));
      heights.push(field.offsetHeight);
    }
    expect(heights[1]).to.be.within(heights[0] + 1, heights[2] - 1);
    expect(heights.slice(3)).to.eql([heights[2], heights[0]]);
  });

  it('leaves Enter to an input method, even just after the composition has ended', async () => {
    const { agent, field, type, enter } = await mountEditor({ replies: ['好'] });
    await type('你');
    expect(enter({ isComposing: true })).to.equal(true);
    field.dispatchEvent(new CompositionEvent('compositionend'));
    expect(enter({ keyCode: 229 })).to.equal(true);
    await type('你好');
    enter();
    await until(() => agent.state.messages.length === 2);
    expect(sentTexts(agent)).to.eql(['你好']);
  });

  it('turns Send into Stop and back', async () => {
    const { agent, editor, type } = await mountEditor({ replies: [new LiveReply()] });
    await type('Go');
    button(editor, 'Send').click();
    await until(() => button(editor, 'Stop'));
    expect(buttons(editor, 'Send')).to.have.length(0);
    button(editor, 'Stop').click();
    await until(() => button(editor, 'Send'));
    expect(agent.state.messages.at(-1).stopReason).to.equal('aborted');
  });

  it('keeps text and files when prompt() rejects, and says why until dismissed', async () => {
    const { agent, editor, field, type, enter, choose, tiles, alerts } = await mountEditor();
    agent.prompt = () => Promise.reject(new Error('The line is down'));
    await type('Read this');
    choose(note());
    enter();
    await until(() => alerts() === 'The line is down' && tiles().length === 1);
    expect(field.value).to.equal('Read this');
    await expect(editor).to.be.accessible();
    button(editor, 'Dismiss').click();
    await until(() => alerts() === '' && focused() === field);
  });

  it('keeps text and files when the host refuses the send', async () => {
    let asked = false;
    const onBeforeSend = () => !(asked = true);
    const { agent, field, type, enter, choose, tiles } = await mountEditor({ options: { onBeforeSend } });
    await type('Read this');
    choose(note());
    enter();
    await until(() => asked && tiles().length === 1);
    expect([field.value, sentTexts(agent)]).to.eql(['Read this', []]);
  });

  it('keeps text and files when the key dialog is cancelled', async () => {
    const storage = openStorage({ name: `editor-${Math.random()}` });
    const { agent, editor, field, type, enter, choose, tiles } = await mountEditor({
      storage,
      streamFn: directStream(scriptedStream()),
    });
    await type('Read this');
    choose(note());
    enter();
    (await until(() => button(editor, 'Cancel'))).click();
    await until(() => !find(editor, 'dialog'));
    expect([field.value, tiles(), sentTexts(agent)]).to.eql(['Read this', ['note.txt'], []]);
  });

  it('brings back the draft of a saved chat, with its table', async () => {
    const name = `editor-${Math.random()}`;
    const storage = openStorage({ name });
    const { agent, editor, field, type, choose, tiles } = await mountEditor({ storage, messages: [user('Earlier')] });
    const saved = storage.chats.persist(agent);
    await type('Unsent');
    choose(new File(['a,b\nx,1'], 'calls.csv'));
    await until(() => tiles().length === 1);
    await saved.flush();
    saved.stop();
    editor.session = undefined;
    await until(() => field.value === '');

    editor.storage = openStorage({ name });
    editor.session = await editor.storage.chats.restore(saved.id, () => scriptedAgent());
    await until(() => field.value === 'Unsent' && tiles().join() === 'calls.csv');
    button(editor, 'Preview calls.csv').click();
    await until(() => findAll(editor, '[role=gridcell]').map(textOf).join() === 'x,1');
  });

  it('words problems of the session and of storage through the dictionary', async () => {
    const { editor, type, enter, alerts } = await mountEditor({
      state: { model: { ...model, provider: 'unknown' } },
      options: { strings: { 'editor.no-model': 'Kein Modell', 'storage.quota': 'Speicher voll' } },
    });
    await type('Hi');
    enter();
    await until(() => alerts() === 'Kein Modell');
    editor.chat.conversation.problem = new StorageError('quota');
    await until(() => alerts() === 'Speicher voll');
  });

  it('keeps a draft for each session, and sends what it shows', async () => {
    const { agent, editor, field, type, enter, choose, tiles } = await mountEditor({ replies: ['Done'] });
    await type('For A');
    choose(note());
    await until(() => tiles().length === 1);
    editor.session = scriptedAgent();
    await until(() => field.value === '' && tiles().length === 0);
    await type('For B');
    editor.session = agent;
    await until(() => field.value === 'For A' && tiles().length === 1);
    enter();
    await until(() => agent.script.requests.length === 1 && tiles().length === 0);
    const [text, file] = agent.script.requests[0].messages[0].content;
    expect(text.text).to.equal('For A');
    expect(file.text).to.contain('Buy milk');
  });

  it('tells the chat of nothing but the draft while the user types', async () => {
    const { editor, type } = await mountEditor();
    const topics = [];
    for (const topic of ['draft', 'status', 'transcript', 'stream']) editor.chat.on(topic, () => topics.push(topic));
    const { env } = editor;
    await type('a');
    expect(topics).to.eql(['draft']);
    expect(editor.env === env).to.equal(true);
  });

  it('shows the model and its thinking level, and opens the picker', async () => {
    const state = { model: { ...model, reasoning: true }, thinkingLevel: 'high' };
    const { editor } = await mountEditor({ state, options: { models: [model] } });
    expect(textOf(button(editor, 'Change model'))).to.equal('Scripted · High');
    button(editor, 'Change model').click();
    await until(() => find(editor, 'dialog[open]'));
  });

  it('drops the buttons that are switched off', async () => {
    const { editor } = await mountEditor({ options: { noModelPicker: true, noAttachments: true } });
    expect(buttons(editor, '').map(({ title }) => title)).to.eql(['Send message']);
  });

  it('is disabled without a session, and shows the host’s actions', async () => {
    const editor = await fixture(html`<message-editor><button slot="actions">Dictate</button></message-editor>`);
    expect(find(editor, 'textarea').disabled).to.equal(true);
    expect(buttons(editor, 'Dictate')).to.have.length(1);
  });
});

describe('the queue', () => {
  async function running(texts, options) {
    const reply = new LiveReply();
    const mounted = await mountEditor({ replies: [reply, 'Second', 'Third'], options });
    for (const text of ['First', ...texts]) {
      await mounted.type(text);
      mounted.enter();
      await until(() => mounted.field.value === '');
    }
    const queued = () => findAll(mounted.editor, 'ol bdi').map(textOf);
    await until(() => queued().length === texts.length && mounted.agent.script.requests.length === 1);
    return { ...mounted, reply, queued };
  }

  it('shows messages written during a run, and sends them in order after it', async () => {
    const { agent, editor, reply, queued } = await running(['A', 'B']);
    expect(queued()).to.eql(['A', 'B']);
    await expect(editor).to.be.accessible();
    reply.end();
    await until(() => agent.state.messages.length === 6 && !find(editor, 'ol'));
    expect(sentTexts(agent)).to.eql(['First', 'A', 'B']);
  });

  it('edits and cancels a queued message, with focus back in the field', async () => {
    const { agent, editor, field, reply, queued } = await running(['A', 'B', 'C']);
    button(editor, 'Cancel queued').click();
    await until(() => queued().length === 2);
    button(editor, 'Edit queued').click();
    await until(() => field.value === 'B' && focused() === field);
    reply.end();
    await until(() => agent.state.messages.length === 4);
    expect(sentTexts(agent)).to.eql(['First', 'C']);
  });

  it('does not take a double click on Cancel for two', async () => {
    const { editor, queued } = await running(['A', 'B']);
    button(editor, 'Cancel queued').click();
    await until(() => queued().length === 1);
    button(editor, 'Cancel queued').dispatchEvent(new MouseEvent('click', { detail: 2 }));
    expect(editor.chat.outbox.queue.items.map(({ draft }) => draft.text)).to.eql(['B']);
  });

  it('sends a message now, ahead of the others', async () => {
    const { agent, editor, reply } = await running(['A', 'B']);
    buttons(editor, 'Send now')[1].click();
    await until(() => textOf(editor).includes('After this step'));
    reply.end();
    await until(() => agent.state.messages.length === 6 && !find(editor, 'ol'));
    expect(sentTexts(agent)).to.eql(['First', 'B', 'A']);
  });

  it('returns queued text on Stop, and leaks none into the next prompt', async () => {
    const { agent, editor, field, type, enter } = await running(['A', 'B']);
    button(editor, 'Send now').click();
    await type('C');
    button(editor, 'Stop').click();
    await until(() => field.value === 'A\n\nB\n\nC' && button(editor, 'Send message'));
    await type('D');
    enter();
    await until(() => agent.state.messages.length === 4 && !agent.state.isStreaming);
    expect(sentTexts(agent)).to.eql(['First', 'D']);
  });

  it('belongs to its session', async () => {
    const { agent, editor, reply, queued } = await running(['A']);
    const other = (editor.session = scriptedAgent());
    await until(() => queued().length === 0);
    reply.end();
    await until(() => agent.state.messages.length === 4);
    expect([sentTexts(agent), sentTexts(other)]).to.eql([['First', 'A'], []]);
  });

  it('leaves the text in the field with noQueue', async () => {
    const { editor, field, type, enter, queued } = await running([], { noQueue: true });
    await type('A');
    enter();
    await nextFrame();
    expect([field.value, queued(), buttons(editor, 'Queue').length]).to.eql(['A', [], 0]);
  });
});
