import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { html } from 'lit';
import { assistant, LiveReply, scriptedAgent, tool, toolCall, toolResult, user } from '../../support/agent.js';
import { onBothPis } from '../../support/both-pis.js';
import { deferred, frames, history, listText, mountChat, rowsOf, shows } from '../../support/chat.js';
import { button, buttons, find, focused, textOf, until } from '../../support/dom.js';

const failed = (errorMessage) => assistant([], { stopReason: 'error', errorMessage });
const texts = (session) =>
  session.state.messages.flatMap(({ role, content }) => (role === 'system' ? [] : content[0].text));
const press = async (chat, name) => (await until(() => buttons(chat, name).findLast((each) => !each.disabled))).click();

onBothPis(describe, 'tool approval', (agentOf) => {
  async function gated(replies, options) {
    const ran = [];
    const tools = ['drop', 'read'].map((name) => tool(name, ({ table }) => (ran.push(`${name} ${table}`), 'OK')));
    const session = agentOf({ tools, replies, ...options });
    const chat = await mountChat({ session });
    chat.setAttribute('approve-tools', 'drop');
    const sent = session.prompt('Go');
    await until(() => button(chat, 'Approve'));
    return { chat, session, ran, sent };
  }
  const drop = (table) => toolCall('drop', { table }, table);

  it('shows the arguments and runs the tool only once approved, across a swap', async () => {
    const { chat, session, ran, sent } = await gated([[drop('calls')], 'Dropped']);
    expect(listText(chat)).to.include('table: calls');
    chat.session = agentOf();
    await until(() => !button(chat, 'Approve'));
    chat.session = session;
    await until(() => button(chat, 'Approve'));
    expect(ran).to.eql([]);
    button(chat, 'Approve').focus();
    await sendKeys({ press: 'Enter' });
    await sent;
    expect(ran).to.eql(['drop calls']);
    await until(() => focused().localName === 'agent-message');
  });

  it('tells the model of a denial', async () => {
    const { chat, session, ran, sent } = await gated([[drop('calls')], 'Understood']);
    await press(chat, 'Deny');
    await sent;
    expect(ran).to.eql([]);
    expect(session.script.requests[1].messages.at(-1).content[0].text).to.match(/user denied/);
  });

  it('asks once when a tool is allowed for the chat', async () => {
    const { chat, ran, sent } = await gated([[drop('a'), drop('b')], [drop('c')], 'Done']);
    await press(chat, 'Allow for this chat');
    await sent;
    expect(ran).to.eql(['drop a', 'drop b', 'drop c']);
  });

  it('runs nothing after Stop, not even the approved or ungated calls of the same batch', async () => {
    const { chat, ran, sent } = await gated([[toolCall('read'), drop('a'), drop('b')]]);
    button(chat, 'Approve').click();
    await until(() => buttons(chat, 'Approve').length === 1);
    await press(chat, 'Stop');
    await sent;
    await until(() => !button(chat, 'Approve'));
    expect(ran).to.eql([]);
  });

  it('runs nothing when Stop comes during the host’s hook for a later call', async () => {
    const [entered, leave] = [deferred(), deferred()];
    const beforeToolCall = async ({ args }) => (args.table === 'b' ? (entered.resolve(), leave.promise) : undefined);
    const { chat, ran, sent } = await gated([[drop('a'), drop('b')]], { beforeToolCall });
    await press(chat, 'Allow for this chat');
    await entered.promise;
    await press(chat, 'Stop');
    leave.resolve();
    await sent;
    await shows(chat, 'This reply was stopped.');
    expect(ran).to.eql([]);
  });

  it('does not take a double click for two answers', async () => {
    const { chat, session, ran } = await gated([[drop('a'), drop('b')]], { toolExecution: 'sequential' });
    button(chat, 'Approve').click();
    await shows(chat, 'table: b');
    button(chat, 'Approve').dispatchEvent(new MouseEvent('click', { detail: 2 }));
    await frames(2);
    expect(ran).to.eql(['drop a']);
    session.abort();
  });

  it('ends a run that began before it could be gated, and asks on Retry', async () => {
    const [ran, reply] = [[], new LiveReply()];
    const session = agentOf({ tools: [tool('drop', () => (ran.push('drop'), 'OK'))], replies: [reply, [drop('a')]] });
    const sent = session.prompt('Go');
    const chat = await mountChat({ session, options: { approveTools: ['drop'] }, approveTools: undefined });
    reply.add(drop('a')).end();
    await sent;
    await press(chat, 'Retry');
    await until(() => button(chat, 'Approve'));
    expect(ran).to.eql([]);
    session.abort();
  });

  it('keeps asking when the host adds a message of its own, and asks again in a chat that was reset', async () => {
    const { chat, session, ran, sent } = await gated([[drop('a')], 'One', [drop('b')]]);
    session.state.messages.push({ role: 'audit' });
    chat.refresh();
    await frames(1);
    await press(chat, 'Allow for this chat');
    await sent;
    session.reset();
    void chat.sendMessage('Again');
    await until(() => button(chat, 'Approve'));
    expect(ran).to.eql(['drop a']);
    session.abort();
  });

  it('still runs the host’s hook, and a hook assigned later does not remove the gate', async () => {
    const seen = [];
    const beforeToolCall = async ({ args }) => void seen.push(`first ${args.table}`);
    const { chat, session, ran, sent } = await gated([[drop('a')], 'One', [drop('b')], 'Two'], { beforeToolCall });
    await press(chat, 'Approve');
    await sent;
    const previous = session.beforeToolCall;
    session.beforeToolCall = async (context, signal) => (seen.push('second'), previous(context, signal));
    const again = chat.sendMessage('Again');
    await until(() => listText(chat).includes('table: b'));
    await press(chat, 'Deny');
    await again;
    expect({ seen, ran }).to.eql({ seen: ['first a', 'second', 'first b'], ran: ['drop a'] });
  });
});

onBothPis(describe, 'message actions', (agentOf) => {
  it('retries a failed reply', async () => {
    const session = agentOf({ replies: [failed('503 {"error":"raw text"}'), 'Now it works'] });
    const chat = await mountChat({ session });
    await chat.sendMessage('Go');
    await shows(chat, 'The provider had a problem.');
    expect(listText(chat)).not.to.include('raw text');
    await press(chat, 'Details');
    await shows(chat, 'raw text');
    await press(chat, 'Retry');
    await shows(chat, 'Now it works');
    expect(texts(session)).to.eql(['Go', 'Now it works']);
  });

  it('regenerates and edits, and keeps every earlier version', async () => {
    const session = agentOf({ messages: [user('Ask'), assistant('One')], replies: ['Two', 'Three'] });
    const chat = await mountChat({ session });
    await press(chat, 'Regenerate');
    await shows(chat, 'Two');
    await until(() => !button(chat, 'Stop'));
    await shows(chat, '2/2');
    await press(chat, 'Previous version');
    expect(texts(session)).to.eql(['Ask', 'One']);
    await shows(chat, '1/2');
    await until(() => focused().ariaLabel === 'Previous version');

    await press(chat, 'Edit message');
    const field = await until(() => find(rowsOf(chat)[0], 'textarea'));
    await until(() => focused() === field);
    await sendKeys({ type: ' again' });
    await sendKeys({ press: 'Enter' });
    await shows(chat, 'Three');
    await until(() => !button(chat, 'Stop'));
    expect(texts(session)).to.eql(['Ask again', 'Three']);
    await press(chat, 'Previous version');
    expect(texts(session), 'as it was left').to.eql(['Ask', 'One']);
    await until(() => buttons(chat, 'Next version').length === 2 && !find(rowsOf(chat)[0], 'textarea'));
    buttons(chat, 'Next version')[1].click();
    await shows(chat, 'Two');
    buttons(chat, 'Next version')[0].click();
    await shows(chat, 'Three');
    expect(texts(session)).to.eql(['Ask again', 'Three']);
  });

  it('keeps the focus in the list when the row that had it is replaced', async () => {
    const chat = await mountChat({ session: agentOf({ messages: [user('Ask'), assistant('One')], replies: ['Two'] }) });
    (await until(() => button(chat, 'Regenerate'))).focus();
    await sendKeys({ press: 'Enter' });
    await shows(chat, 'Two');
    expect(focused().ariaLabel).to.equal('Messages');
  });

  it('goes on with a chat that was cut off inside a tool call', async () => {
    const session = agentOf({ messages: [user('Ask'), assistant([toolCall('query')])], replies: ['Answer'] });
    const chat = await mountChat({ session });
    await shows(chat, 'Not finished');
    await press(chat, 'Continue');
    await shows(chat, 'Answer');
    const sent = session.script.requests[0].messages.filter(({ role }) => role !== 'system');
    expect(sent.map(({ role }) => role)).to.eql(['user', 'assistant', 'toolResult']);
    expect(sent[2].content[0].text).to.include('may have taken effect');
  });
});

it('shows all of a long tool name that waits for approval, on a phone', async () => {
  const name = 'delete_all_customer_records_from_the_warehouse';
  const session = scriptedAgent({
    messages: history(30),
    tools: [tool(name, () => 'OK')],
    replies: [[toolCall(name)]],
  });
  const chat = await mountChat({ session, approveTools: [name] }, { width: 375 });
  void session.prompt('Go');
  const isWhole = (element) => element.scrollWidth <= element.clientWidth;
  const label = await until(() => find(chat, '[data-status="approval"] .name'));
  expect([label, label.parentElement].map(isWhole)).to.eql([true, true]);
  await find(chat, 'message-list').showMessage(0);
  const notice = await until(() => find(find(chat, 'agent-waiting-notice'), 'span'));
  expect(isWhole(notice)).to.equal(true);
  await until(() => !find(chat, '.jump').checkVisibility());
  session.abort();
});

describe('a message’s Copy button', () => {
  afterEach(() => delete navigator.clipboard.writeText);

  it('says when the browser refuses, and then offers itself again', async () => {
    navigator.clipboard.writeText = () => Promise.reject(new DOMException('Denied', 'NotAllowedError'));
    const chat = await mountChat({ session: scriptedAgent({ messages: [user('Hi'), assistant('Hello')] }) });
    await press(chat, 'Copy');
    await until(() => button(rowsOf(chat)[1], 'Could not copy'));
    expect(rowsOf(chat)[1].innerText).to.include('Could not copy');
    await until(() => button(rowsOf(chat)[1], 'Copy'));
  });
});

describe('provider errors', () => {
  const sentences = {
    '401 {"error":{"message":"Incorrect API key provided"}}': 'Check the key',
    'process is not defined': 'Check the key',
    '429 Rate limit reached. Add a payment method at /account/billing.': 'Wait a moment',
    '429 {"error":{"code":"insufficient_quota"}}': 'Check its billing',
    '400 prompt is too long: 213462 tokens > 200000 maximum': 'Start a new chat',
    "400 This model's maximum context length is 128000 tokens": 'Start a new chat',
    'Connection error.': 'CORS',
    '<img src=x onerror=alert(1)>': 'The reply failed: <img src=x onerror=alert(1)>',
  };
  for (const [raw, sentence] of Object.entries(sentences)) {
    it(`explains "${raw}"`, async () => {
      const chat = await mountChat({ session: scriptedAgent({ messages: [user('Go'), failed(raw)] }) });
      expect(textOf(await until(() => find(chat, '.notice.error')))).to.include(sentence);
    });
  }
});

describe('extension', () => {
  const messages = [
    assistant([toolCall('weather', { city: 'Oslo' }), toolCall('constructor'), toolCall('faulty')]),
    toolResult('weather', 'Rain'),
    { role: 'note', content: 'A note' },
    { role: 'private', content: 'Hidden' },
    { role: 'faulty', content: 'Fallback text' },
  ];

  it('uses renderers per instance, and falls back from one that throws', async () => {
    const fail = () => JSON.parse('{');
    const plain = await mountChat({ session: scriptedAgent({ messages }) });
    const chat = await mountChat({
      session: scriptedAgent({ messages }),
      toolRenderers: {
        weather: ({ call, output }) => html`<b>${call.arguments.city}: ${output.content[0].text}</b>`,
        faulty: fail,
      },
      messageRenderers: { note: ({ content }) => new Text(`${content}!`), faulty: fail },
    });
    await until(() => textOf(chat).includes('Oslo: Rain'));
    expect(textOf(chat)).to.include('Fallback text').and.include('A note!').and.not.include('Hidden');
    expect([button(chat, 'faulty'), button(chat, 'constructor')].every(Boolean)).to.be.true;
    expect(textOf(plain)).to.include('weather').and.not.include('Oslo: Rain').and.not.include('A note');
  });

  it('shows slotted content and sends a suggested prompt', async () => {
    const session = scriptedAgent({ replies: ['Sure'] });
    const chat = await mountChat({ session, suggestions: ['Top callers'] });
    const greeting = await until(() => find(chat, '.empty strong'));
    expect(greeting.getClientRects()).to.have.length(1);
    const slotted = ['header', 'empty', 'editor-actions'].map((slot) =>
      chat.appendChild(Object.assign(document.createElement('b'), { slot, textContent: slot })),
    );
    await until(() => slotted.every((element) => element.getClientRects().length > 0));
    expect(greeting.getClientRects()).to.have.length(0);
    await press(chat, 'Top callers');
    await shows(chat, 'Sure');
    expect(texts(session)).to.eql(['Top callers', 'Sure']);
  });

  it('switches each default part off from HTML', async () => {
    const usage = { input: 5, output: 5, cacheRead: 0, cacheWrite: 0 };
    const chat = await mountChat({ session: scriptedAgent({ messages: [user('Ask'), assistant('One', { usage })] }) });
    await shows(chat, '1% of context');
    const parts = {
      'no-find': () => button(chat, 'Find'),
      'no-settings': () => button(chat, 'Settings'),
      'no-message-actions': () => button(chat, 'Copy'),
      'no-usage': () => find(chat, '.usage'),
      'no-attachments': () => button(chat, 'Attach'),
      'no-artifact-panel': () => find(chat, 'artifact-panel'),
    };
    for (const [attribute, part] of Object.entries(parts)) {
      await until(part);
      chat.setAttribute(attribute, '');
      await frames(1);
      expect(Boolean(part()), attribute).to.be.false;
    }
  });
});
