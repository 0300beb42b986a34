import { expect } from '@open-wc/testing';
import { resetMouse, sendKeys, sendMouse } from '@web/test-runner-commands';
import { assistant, LiveReply, scriptedAgent, toolCall, toolResult } from '../../support/agent.js';
import { frames, history, listText, mountChat, rowsOf, shows } from '../../support/chat.js';
import { button, find, findAll, focused, until } from '../../support/dom.js';
import { atEnd, distance, inView, rowWith, scrollerOf } from '../../support/scrolling.js';

async function streaming(messages = history(200)) {
  const reply = new LiveReply().write('Start');
  const chat = await mountChat({ session: scriptedAgent({ messages, replies: [reply] }) });
  void chat.sendMessage('Go');
  let lines = 0;
  const grow = async () => {
    reply.write(`\n\nLine ${++lines}.\n\nFiller.\n\nFiller.`);
    await shows(chat, `Line ${lines}.`);
    await frames(2);
  };
  await grow();
  return { chat, reply, grow, scroller: scrollerOf(chat) };
}

describe('the virtual list', () => {
  afterEach(() => resetMouse());

  it('opens 50,000 messages at the end with a screenful in the DOM, and reaches both ends by keyboard', async () => {
    const chat = await mountChat({ session: scriptedAgent({ messages: history(50_000) }) });
    await shows(chat, 'Answer 49999.');
    await atEnd(chat);
    expect(rowsOf(chat).length).to.be.below(20);
    scrollerOf(chat).focus();
    await sendKeys({ press: 'Home' });
    await until(() => rowWith(chat, 'Question 0.') && inView(chat, rowWith(chat, 'Question 0.')));
    await sendKeys({ press: 'End' });
    await shows(chat, 'Answer 49999.');
    await atEnd(chat);
  });

  it('follows the end until the reader moves up 20 px, and again after the jump button', async () => {
    const { chat, grow, scroller } = await streaming();
    await grow();
    expect(distance(scroller)).to.be.at.most(2);
    expect(Boolean(button(chat, 'Jump'))).to.be.false;

    scroller.scrollTop -= 20;
    await until(() => button(chat, 'Jump'));
    const top = () => rowWith(chat, 'Start').getBoundingClientRect().top;
    const before = top();
    await grow();
    expect(top()).to.be.closeTo(before, 1);

    button(chat, 'Jump').click();
    await grow();
    expect(distance(scroller)).to.be.at.most(2);
  });

  it('lets go on a wheel turn, and follows again on reaching the end or sending', async () => {
    const { chat, reply, grow, scroller } = await streaming();
    scroller.dispatchEvent(new WheelEvent('wheel', { deltaY: -20 }));
    await grow();
    expect(distance(scroller)).to.be.above(40);
    scroller.scrollTop = scroller.scrollHeight;
    await until(() => !button(chat, 'Jump'));

    reply.end();
    await until(() => !button(chat, 'Stop'));
    scroller.scrollTop -= 900;
    await until(() => button(chat, 'Jump'));
    await chat.sendMessage('Next');
    await atEnd(chat);
  });

  it('keeps following at 85% zoom and while the editor grows and shrinks', async () => {
    const { chat, grow, scroller } = await streaming();
    chat.parentNode.style.zoom = 0.85;
    for (const draft of ['a\n'.repeat(6), '', 'a\nb', '']) {
      chat.setInput(draft);
      await grow();
      expect(distance(scroller)).to.be.at.most(2);
    }
  });

  it('pauses while the reader drags a selection', async () => {
    const { chat, grow, scroller } = await streaming();
    const { x, y } = rowWith(chat, 'Start').getBoundingClientRect();
    await sendMouse({ type: 'move', position: [Math.round(x + 20), Math.round(y + 16)] });
    await sendMouse({ type: 'down' });
    const top = scroller.scrollTop;
    await grow();
    expect(scroller.scrollTop).to.equal(top);
    await sendMouse({ type: 'up' });
    await atEnd(chat);
  });

  it('touches only the streaming row for tokens, at most once a frame', async () => {
    const { chat, reply } = await streaming(history(900));
    await frames(3);
    const row = rowsOf(chat).at(-1);
    const batches = [];
    new MutationObserver((records) => batches.push(records.every(({ target }) => row.contains(target)))).observe(
      find(chat, 'message-list').shadowRoot,
      { subtree: true, childList: true, characterData: true, attributes: true },
    );
    for (let n = 0; n < 20; n++) await reply.write('x');
    await shows(chat, 'x'.repeat(20));
    expect(batches).to.eql([true]);
  });

  it('stays steady while unmeasured rows come in above', async () => {
    const chat = await mountChat({ session: scriptedAgent({ messages: history(400) }) });
    await shows(chat, 'Answer 399.');
    await frames(3);
    for (let step = 0; step < 12; step++) {
      const anchor = rowsOf(chat).find((row) => inView(chat, row));
      const before = anchor.getBoundingClientRect().top;
      scrollerOf(chat).scrollTop -= 150;
      await frames(4);
      expect(anchor.getBoundingClientRect().top - before, `step ${step}`).to.be.closeTo(150, 3);
    }
  });

  it('jumps to any message, and keeps a row’s open state and focus while it is scrolled away', async () => {
    const early = [assistant([toolCall('query')]), toolResult('query', 'The result'), assistant([toolCall('other')])];
    const chat = await mountChat({
      session: scriptedAgent({ messages: [...history(100), ...early, ...history(300)] }),
    });
    const list = find(chat, 'message-list');
    await shows(chat, 'Answer 299.');
    await list.showMessage(101);
    expect(inView(chat, find(chat, '[data-highlighted]'))).to.be.true;
    expect(getComputedStyle(find(chat, '[data-highlighted]')).boxShadow).to.include('inset');
    button(chat, 'query').click();
    const other = button(chat, 'other');
    other.focus({ preventScroll: true });

    scrollerOf(chat).scrollTop += 9000;
    await until(() => !button(chat, 'query'));
    expect(focused() === other).to.be.true;
    await list.showMessage(100);
    expect(listText(chat)).to.include('The result');
  });

  it('keeps the reader’s place, at the end or above it, through reattaching and swapping', async () => {
    const session = scriptedAgent({ messages: history(400) });
    const chat = await mountChat({ session });
    const showing = (text) => until(() => rowWith(chat, text) && inView(chat, rowWith(chat, text)));
    const reattach = async () => (await frames(3), chat.parentNode.append(chat), frames(3));
    await reattach();
    await showing('Answer 399.');

    await find(chat, 'message-list').showMessage(120);
    await reattach();
    await showing('Question 120.');
    chat.session = scriptedAgent({ messages: history(50) });
    await showing('Answer 49.');
    chat.session = session;
    await showing('Question 120.');
  });

  it('opens at the end when it was mounted hidden', async () => {
    const chat = await mountChat();
    chat.parentNode.hidden = true;
    chat.session = scriptedAgent({ messages: history(300) });
    await frames(3);
    chat.parentNode.hidden = false;
    await until(() => rowWith(chat, 'Answer 299.') && inView(chat, rowWith(chat, 'Answer 299.')));
    expect(rowsOf(chat).length).to.be.below(20);
  });

  it('caps a 5 MB result and 2,000 calls, with a way to get the rest', async () => {
    const text = `${'0123456789'.repeat(500_000)}END`;
    const calls = Array.from({ length: 2000 }, (_, n) => toolCall(`call${n}`));
    const chat = await mountChat({
      session: scriptedAgent({ messages: [assistant(calls), toolResult('call0', text)] }),
    });
    (await until(() => button(chat, 'Show 1,960 more'))).click();
    await until(() => findAll(chat, '.tool').length === 80);
    button(chat, 'call0').click();
    const all = await until(() => button(chat, 'Show all 5,000,003'));
    expect(listText(chat).length).to.be.below(10_000);
    all.click();
    await until(() => findAll(chat, '.raw').at(-1).textContent === text);
  });
});
