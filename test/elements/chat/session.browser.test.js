import { Agent } from '@mariozechner/pi-agent-core';
import { fauxAssistantMessage, registerFauxProvider } from '@mariozechner/pi-ai';
import { expect, fixture } from '@open-wc/testing';
import { directStream } from '../../../src/index.ts';
import {
  assistant,
  LiveReply,
  model,
  scriptedAgent,
  scriptedStream,
  tool,
  toolCall,
  user,
} from '../../support/agent.js';
import { onBothPis } from '../../support/both-pis.js';
import { deferred, frames, inputOf, listText, mountChat, rowsOf, shows, unfold } from '../../support/chat.js';
import { button, find, findAll, focused, textOf, until } from '../../support/dom.js';
import { smallModel } from '../../support/small-model.js';

const rejection = (promise) =>
  promise.then(
    () => expect.fail('It resolved'),
    (error) => error.message,
  );

it('opens on a page that has a global named scheduler of its own', async () => {
  const builtIn = Object.getOwnPropertyDescriptor(window, 'scheduler');
  window.scheduler = { init() {} };
  try {
    const chat = await mountChat({ session: scriptedAgent({ messages: [user('Hi'), assistant('Hello')] }) });
    expect(listText(chat)).to.include('Hello');
  } finally {
    if (builtIn) Object.defineProperty(window, 'scheduler', builtIn);
    else delete window.scheduler;
  }
});

it('says so when no session is set', async () => {
  const chat = await mountChat();
  await shows(chat, 'No session set');
  expect(await rejection(chat.sendMessage('Hi'))).to.match(/^No session set/);
});

it('takes setInput and focus before it has a session or is in the page', async () => {
  const chat = document.createElement('agent-interface');
  chat.setInput('Early');
  chat.focus();
  chat.session = scriptedAgent();
  await fixture(chat);
  await until(() => inputOf(chat)?.value === 'Early' && focused() === inputOf(chat));
});

it('takes every setting through options', async () => {
  const chat = await mountChat({ session: scriptedAgent(), options: { noArtifactPanel: true, noCompaction: true } });
  expect([find(chat, 'artifact-panel'), chat.chat.conversation.compacts]).to.eql([undefined, false]);
});

it('says at once that a session cannot hold back the tools that need approval', async () => {
  const session = scriptedAgent();
  delete session.beforeToolCall;
  const chat = await mountChat({ session, approveTools: ['drop'] });
  await until(() => textOf(chat).includes('this session cannot hold them back'));
  expect(await rejection(chat.sendMessage('Hi'))).to.include('approve-tools');
});

it('lets a malformed message spoil only its own row', async () => {
  const messages = [
    { role: 'user', content: null, attachments: 7 },
    { role: 'assistant', content: null, usage: { input: 5 } },
    { role: 'assistant', content: 'As a string', usage: { output: '?', cost: {} } },
    {
      role: 'assistant',
      content: [
        null,
        { type: 'text' },
        { type: 'image' },
        { type: 'toolCall', name: 'bare' },
        { type: 'text', text: 'Still here' },
      ],
    },
    { role: 'toolResult', content: 7 },
    assistant([], { stopReason: 'error', errorMessage: { code: 500 } }),
    user('Last question'),
  ];
  const chat = await mountChat({ session: scriptedAgent({ messages, replies: ['Next answer'] }) }, { height: 900 });
  await shows(chat, 'Last question');
  await chat.sendMessage('More');
  await shows(chat, 'Next answer');
  expect(listText(chat)).to.include('As a string').and.include('Still here').and.include('5 tokens in · 0 out');
});

it('marks where older turns were summarised, and opens the summary', async () => {
  const streamFn = smallModel({ limit: 1000, reply: () => 'Answer', summarise: () => 'The gist' });
  const messages = [user('abc '.repeat(450)), assistant('def '.repeat(450))];
  const chat = await mountChat(
    {
      session: scriptedAgent({ messages, streamFn, state: { model: { ...model, contextWindow: 1000 } } }),
    },
    { height: 1400 },
  );
  await chat.sendMessage('Next');
  (await until(() => button(chat, 'Earlier messages were summarised'))).click();
  await shows(chat, 'The gist');
  expect(listText(chat)).to.match(/def def.*Next.*The gist.*Answer.*\b\d+% of context/);
});

it('asks for no key for a provider that the host has registered', async () => {
  const faux = registerFauxProvider();
  faux.setResponses([fauxAssistantMessage('From faux')]);
  const chat = await mountChat({ session: new Agent({ initialState: { model: faux.getModel() } }) });
  await chat.sendMessage('Hi');
  await shows(chat, 'From faux');
  faux.unregister();
});

onBothPis(describe, '<agent-interface>', (agentOf) => {
  it('shows a reply exactly once, in the same nodes from first token to end, and then is idle', async () => {
    const reply = new LiveReply().write('First paragraph.\n\nSec');
    const chat = await mountChat({ session: agentOf({ replies: [reply] }) });
    const sent = chat.sendMessage('Hello');
    await shows(chat, 'Sec');
    const paragraph = find(rowsOf(chat)[1], 'p');
    getSelection().setBaseAndExtent(paragraph.firstChild, 0, paragraph.firstChild, 5);
    await until(() => button(chat, 'Stop'));

    reply.write('ond.').end();
    await sent;
    await until(() => button(chat, 'Send') && !button(chat, 'Stop'));
    expect(
      rowsOf(chat)
        .map(textOf)
        .map((text) => text.replaceAll(' ', '')),
    ).to.eql(['Hello', 'Firstparagraph.Second.']);
    expect(find(rowsOf(chat)[1], 'p') === paragraph).to.be.true;
    expect(getSelection().toString()).to.equal('First');
  });

  it('rejects without a model and keeps the draft', async () => {
    const chat = await mountChat({ session: agentOf({ state: { model: undefined } }) });
    chat.setInput('Hi');
    expect(await rejection(chat.sendMessage('Hi'))).to.match(/^No model set/);
    await until(() => inputOf(chat).value === 'Hi');
  });

  it('ignores empty input, and any input during a run', async () => {
    const reply = new LiveReply();
    const session = agentOf({ replies: [reply] });
    const chat = await mountChat({ session });
    await chat.sendMessage(' \n');
    const sent = Promise.all([chat.sendMessage('One'), chat.sendMessage('Double')]);
    await until(() => session.script.requests.length);
    await chat.sendMessage('Two');
    reply.end();
    await sent;
    expect(session.state.messages.map(({ role }) => role)).to.eql(['user', 'assistant']);
  });

  it('holds one subscription through swaps and reattachment, and shows a running reply on return', async () => {
    const reply = new LiveReply().write('Partial');
    const [a, b] = [agentOf({ replies: [reply] }), agentOf({ messages: [user('In B')] })];
    const chat = await mountChat({ session: a });
    const sent = chat.sendMessage('In A');
    await shows(chat, 'Partial');

    chat.session = b;
    expect([a.listeners.size, b.listeners.size]).to.eql([0, 1]);
    reply.write(' and more');
    await shows(chat, 'In B');
    expect(listText(chat)).not.to.include('Partial');

    chat.session = a;
    await shows(chat, 'Partial and more');
    const box = chat.parentNode;
    chat.remove();
    expect(a.listeners.size).to.equal(0);
    box.append(chat);
    Object.assign(chat, { session: a, onBeforeSend() {} });
    reply.write(' still');
    await shows(chat, 'Partial and more still');
    expect([a.listeners.size, b.listeners.size]).to.eql([1, 0]);
    reply.end();
    await sent;
    await until(() => !button(chat, 'Stop'));
  });

  it('never lands a waiting send in another session', async () => {
    const [a, b, asked, wait] = [agentOf(), agentOf(), deferred(), deferred()];
    const chat = await mountChat({ session: a, onBeforeSend: () => (asked.resolve(), wait.promise) });
    chat.setInput('For A');
    const sent = chat.sendMessage('For A');
    await asked.promise;
    chat.session = b;
    wait.resolve();
    await sent;
    expect([...a.state.messages, ...b.state.messages]).to.eql([]);
    await until(() => inputOf(chat).value === '');
    chat.session = a;
    await until(() => inputOf(chat).value === 'For A');
  });

  it('asks the host for a missing key, and says why nothing was sent when none comes', async () => {
    const answers = [false, true];
    const asked = [];
    const session = agentOf({ streamFn: directStream(scriptedStream(['Hello'])) });
    const chat = await mountChat({
      session,
      onApiKeyRequired: async (provider) => (asked.push(provider), answers.shift()),
    });
    chat.setInput('Hi');
    await chat.sendMessage('Hi');
    await until(() => textOf(chat).includes('Not sent: the model needs an API key.'));
    expect([inputOf(chat).value, session.state.messages]).to.eql(['Hi', []]);

    await chat.sendMessage('Hi');
    await shows(chat, 'Hello');
    expect([inputOf(chat).value, asked]).to.eql(['', ['scripted', 'scripted']]);
    expect(textOf(chat)).not.to.include('Not sent');
  });

  it('sends nothing that was still waiting when Stop was pressed', async () => {
    const [session, wait] = [agentOf({ replies: [new LiveReply()] }), deferred()];
    const chat = await mountChat({ session, onBeforeSend: () => wait.promise });
    const run = session.prompt('First');
    chat.setInput('Second');
    await until(() => button(chat, 'Stop'));
    inputOf(chat).dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter' }));
    button(chat, 'Stop').click();
    await run;
    wait.resolve();
    await frames(2);
    expect([session.state.messages.length, inputOf(chat).value]).to.eql([2, 'Second']);
  });

  it('keeps the draft when the host refuses a send', async () => {
    const session = agentOf();
    const chat = await mountChat({ session, onBeforeSend: ({ text }) => text !== 'Secret' });
    chat.setInput('Secret');
    await chat.sendMessage('Secret');
    expect(session.state.messages).to.eql([]);
    expect(inputOf(chat).value).to.equal('Secret');
  });

  it('throws when a framework binds a callback as a listener, which could never refuse', async () => {
    const chat = await mountChat({ session: agentOf() });
    // What React makes of the two names, and then Vue.
    for (const type of ['BeforeSend', 'ApiKeyRequired', 'before-send', 'api-key-required']) {
      expect(() => chat.addEventListener(type, () => false)).to.throw(TypeError, 'inside `options`');
    }
  });

  it('shows what the host writes after refresh()', async () => {
    const session = agentOf({ messages: [user('Old'), assistant('Reply')] });
    const chat = await mountChat({ session });
    await shows(chat, 'Reply');
    session.state.messages[0] = user('New');
    chat.refresh();
    await shows(chat, 'New');
    session.reset();
    chat.refresh();
    await shows(chat, 'What would you like to know?');
  });

  it('draws a tool from running through partial output to done or failed, with bodies on demand', async () => {
    const finish = deferred();
    const tools = [
      tool(
        'slow',
        (_args, _signal, update) => (update({ content: [{ type: 'text', text: '500 rows' }] }), finish.promise),
      ),
      tool('broken', () => Promise.reject(new Error('No such table'))),
    ];
    const calls = [toolCall('slow', { options: { deep: 'argument' } }), toolCall('broken')];
    const chat = await mountChat({ session: agentOf({ tools, replies: [calls, 'Finished'] }) });
    const statuses = () =>
      findAll(chat, '.tool')
        .map((step) => step.dataset.status)
        .join();
    const sent = chat.sendMessage('Go');
    await until(() => statuses() === 'running,failed');
    await shows(chat, '500 rows');
    finish.resolve('The result');
    await sent;
    await unfold(chat);
    await until(() => statuses() === 'done,failed');
    expect(listText(chat)).to.include('No such table').and.not.include('The result').and.not.include('argument');
    button(chat, 'slow').click();
    await shows(chat, 'The result');
    expect(listText(chat)).to.include('"deep": "argument"');
  });

  it('shows thinking on demand, totals, and a stopped reply in plain words', async () => {
    const usage = { input: 1200, output: 34, cacheRead: 0, cacheWrite: 0, cost: { total: 0.0125 } };
    const session = agentOf({
      messages: [assistant('Hi', { usage })],
      replies: [new LiveReply().think('Hmm').write('So far')],
    });
    const chat = await mountChat({ session });
    await shows(chat, '1,200 tokens in · 34 out · $0.0125');
    const sent = chat.sendMessage('Go');
    await shows(chat, 'So far');
    expect(listText(chat)).not.to.include('Hmm');
    button(chat, 'Thinking').click();
    await shows(chat, 'Hmm');
    button(chat, 'Stop').click();
    await sent;
    await shows(chat, 'This reply was stopped.');
    expect(listText(chat)).to.include('So far');
  });

  it('shows the failure of a hook, which pi 0.73 does not announce as a message', async () => {
    const chat = await mountChat({ session: agentOf({ getApiKey: () => Promise.reject(new Error('Vault is shut')) }) });
    await chat.sendMessage('Go');
    await shows(chat, 'The reply failed: Vault is shut');
  });

  it('announces the start and the finished reply, not the tokens', async () => {
    const reply = new LiveReply();
    const chat = await mountChat({ session: agentOf({ replies: [reply] }) });
    const [region, ...others] = findAll(chat, '[aria-live]');
    const spoken = [];
    new MutationObserver((records) =>
      spoken.push(...records.flatMap((record) => [...record.addedNodes].map(textOf))),
    ).observe(region, { childList: true });
    const sent = chat.sendMessage('Go');
    for (let n = 0; n < 200; n++) {
      reply.write('a');
      if (n % 20 === 0) await frames(1);
    }
    reply.write(' **end**').end();
    await sent;
    await until(() => spoken.length >= 2 && !button(chat, 'Stop'));
    expect(spoken).to.eql(['Working…', `${'a'.repeat(200)} end`]);
    expect(others).to.have.length(0);
  });
});
