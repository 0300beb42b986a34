import { expect } from '@open-wc/testing';
import '../../../src/index.ts';
import { assistant, scriptedAgent, user } from '../../support/agent.js';
import { frames, listText, mountChat, rowsOf } from '../../support/chat.js';
import { find, until } from '../../support/dom.js';
import { drawApart } from '../../../src/elements/chat/list/draw-apart.ts';
import { distance, scrollerOf } from '../../support/scrolling.js';

const paragraphs = Array.from({ length: 3000 }, (_, n) => `Paragraph ${n}.`);
const textsIn = (parent) => [...parent.querySelectorAll('p')].map(({ textContent }) => textContent);

async function opened() {
  const chat = await mountChat({
    session: scriptedAgent({ messages: [user('Go'), assistant(paragraphs.join('\n\n'))] }),
  });
  await until(() => listText(chat).includes('Paragraph 2999.'));
  return { chat, reply: rowsOf(chat).at(-1) };
}

describe('a very long reply', () => {
  it('opens with its ends, and then gets the rest while its end stays in view', async () => {
    const { chat, reply } = await opened();
    expect(textsIn(reply)).to.include('Paragraph 0.').and.have.length.below(1000);
    await reply.whenWhole();
    expect(textsIn(reply)).to.eql(paragraphs);
    await until(() => distance(scrollerOf(chat)) <= 2);
  });

  it('shows the text that it was given last, if that changes before it has been read', async () => {
    const session = scriptedAgent({ messages: [user('Go'), assistant(paragraphs.join('\n\n'))] });
    const chat = await mountChat({ session: scriptedAgent() });
    chat.session = session;
    await chat.updateComplete;
    session.state.messages[1].content[0].text = 'Shorter.';
    chat.refresh();
    await frames(3);
    expect(textsIn(rowsOf(chat).at(-1))).to.eql(['Shorter.']);
  });

  it('is whole at once for find and copy', async () => {
    const { chat, reply } = await opened();
    const list = find(chat, 'message-list');
    expect(textsIn(drawApart(list, reply.row, list.env))).to.eql(paragraphs);
  });
});
