import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { assistant, LiveReply, scriptedAgent, tool, toolCall, toolResult, user } from '../../support/agent.js';
import { frames, history, inputOf, mountChat, rowsOf, shows } from '../../support/chat.js';
import { find, focused, textOf, until } from '../../support/dom.js';
import { rowWith, scrollerOf } from '../../support/scrolling.js';

const currentRange = () => [...(CSS.highlights.get('agent-find-current') ?? [])][0];

/** Whether a pointer on the range would hit it, so that nothing clips or covers it. */
function isInSight(range) {
  const { x, y, width, height } = [...range.getClientRects()].find((box) => box.width > 0) ?? {};
  const { parentElement } = range.startContainer;
  return width > 0 && parentElement.getRootNode().elementFromPoint(x + width / 2, y + height / 2) === parentElement;
}

const showsMatch = (text) => until(() => `${currentRange()}` === text && isInSight(currentRange()));

async function finding(options) {
  const chat = await mountChat({ session: scriptedAgent(options) });
  find(chat, 'message-list').find();
  const input = await until(() => find(chat, 'agent-find-bar')?.shadowRoot?.querySelector('input'));
  const says = (text) => until(() => textOf(find(find(chat, 'agent-find-bar'), '[role=status]')) === text);
  const search = async (query, count) => {
    for (const [value, status] of [
      ['', ''],
      [query, count ? `1 of ${count}` : 'No matches'],
    ]) {
      Object.assign(input, { value }).dispatchEvent(new Event('input'));
      await frames(2);
      await says(status);
    }
  };
  return { chat, search, says };
}

describe('find in chat', () => {
  // First, while no reply has made the syntax load.
  it('reads tags and notes in a reply that has never been drawn', async () => {
    const reply = assistant('<think>Carbon?</think>CO<sub>2</sub> rose[^1].\n\n[^1]: Annual report');
    const { chat, search } = await finding({ messages: [user('Why?'), reply, ...history(100)] });
    const status = find(find(chat, 'agent-find-bar'), '[role=status]');
    const said = new Set();
    new MutationObserver(() => said.add(textOf(status))).observe(status, { subtree: true, characterData: true });
    await search('co2', 1);
    expect([...said])
      .to.include('1 of 1')
      .and.not.include('No matches');
    await search('sub', 0);
    await search('annual report', 1);
    await showsMatch('Annual report');
    await search('carbon', 1);
    await showsMatch('Carbon');
  });

  it('steps through matches that are not in the DOM, in markup and in closed tool results', async () => {
    const messages = [
      user('Is it a big deal?'),
      ...history(300),
      assistant(`${'Filler.\n\n'.repeat(60)}A **big** deal indeed.`),
      ...history(300),
      assistant([toolCall('query')]),
      toolResult('query', 'BIG DEAL'),
      ...history(300),
    ];
    const chat = await mountChat({ session: scriptedAgent({ messages }) });
    inputOf(chat).focus();
    for (const keys of [{ down: 'Control' }, { press: 'f' }, { up: 'Control' }]) await sendKeys(keys);
    await until(() => focused().type === 'search');
    await sendKeys({ type: 'big deal' });
    await shows(chat, '1 of 3');
    await showsMatch('big deal');
    await sendKeys({ press: 'Enter' });
    await until(() => rowWith(chat, 'indeed')?.contains(currentRange()?.startContainer ?? null));
    await showsMatch('big deal');
    await sendKeys({ press: 'Enter' });
    await showsMatch('BIG DEAL');

    await sendKeys({ type: ' (' });
    await shows(chat, 'No matches');
    await sendKeys({ press: 'Escape' });
    await until(() => !find(chat, 'agent-find-bar'));
    expect(focused() === scrollerOf(chat)).to.be.true;
    expect(CSS.highlights.size).to.equal(0);
  });

  it('shows a match in wide code, a wide table, a long result and a folded turn', async () => {
    const cells = (text) => `|${`${text}|`.repeat(30)}`;
    const calls = Array.from({ length: 50 }, (_, n) => toolCall('read', { n }, `call${n}`));
    const messages = [
      user('Look'),
      assistant([{ type: 'thinking', thinking: 'Needle1' }, { type: 'text', text: 'First needle2.' }, ...calls]),
      ...calls.map(({ id }, n) =>
        toolResult('read', n === 45 ? `${'line\n'.repeat(3000)}Needle3` : 'ok', { toolCallId: id }),
      ),
      assistant([toolCall('read', { sql: `select ${'a,\n'.repeat(200)} needle4 from t` })]),
      toolResult('read', 'ok'),
      assistant(`\`\`\`js\n${'let a;\n'.repeat(300)}${'wide + '.repeat(100)}needle5\n\`\`\``),
      user('More'),
      assistant(`${cells('heading')}last|\n${cells('-')}-|\n${cells('value')}needle6|\n${cells('below')}end|`),
      ...history(40),
    ];
    const { search } = await finding({ messages });
    await search('needle', 6);
    for (let n = 1; n <= 6; n++) {
      await until(
        () => currentRange()?.endContainer.data?.[currentRange().endOffset] === `${n}` && isInSight(currentRange()),
      );
      await frames(5);
      expect(isInSight(currentRange()), `match ${n}`).to.be.true;
      await sendKeys({ press: 'Enter' });
    }
  });

  it('counts what can be shown, and nothing else', async () => {
    const markdown = [
      'See [the doc](https://example.com/target "tooltip") now, or [a note][reference].',
      '[reference]: https://example.com/other',
      '# Zürich\n\nAT&amp;T, `COUNT(*)`, **bo**ld, Gen&egrave;ve, a\\_b, order_id',
      '|left|right|\n|-|-|\n|1|2|',
      '```python\npass\n```',
    ].join('\n\n');
    const messages = [
      user('2*3*4'),
      assistant([toolCall('run_sql', {}, 'secretid'), toolCall('get_weather')]),
      toolResult('run_sql', '\u001b[31mwar\u001b[0mning', { toolCallId: 'secretid', details: { inner: 'private' } }),
      toolResult('get_weather', 'ok'),
      assistant(markdown),
      ...history(40),
    ];
    const tools = [{ ...tool('run_sql', () => ''), label: 'Query sales' }];
    const { search } = await finding({ messages, tools });
    const hidden = ['target', 'tooltip', 'reference', '**', '# z', 'amp', 'leftright', 'orderid', 'python'];
    for (const query of [...hidden, 'secretid', 'private', '31m']) await search(query, 0);
    const shown = [
      'doc now',
      'Zürich',
      'AT&T',
      'COUNT(*)',
      'bold',
      'Genève',
      'a_b',
      'warning',
      'Query sales',
      'get_weather',
    ];
    for (const text of shown) {
      await search(text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase(), 1);
      await showsMatch(text);
    }
  });

  it('counts words as they are streamed, and stays at the match that is being read', async () => {
    const reply = new LiveReply().write('Start');
    const { chat, search, says } = await finding({ messages: [user('An apple'), ...history(60)], replies: [reply] });
    void chat.sendMessage('Go');
    await shows(chat, 'Start');
    await search('apple', 1);
    await showsMatch('apple');
    reply.write(', apple and apple.');
    await says('1 of 3');
    expect(rowsOf(chat)[0].contains(currentRange().startContainer) && isInSight(currentRange())).to.be.true;
  });

  it('finds one word among 50,000 messages', async () => {
    const { search } = await finding({ messages: [user('Rare word'), ...history(50_000)] });
    await search('rare', 1);
    await showsMatch('Rare');
  });
});
