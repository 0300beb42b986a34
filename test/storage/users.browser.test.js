import { expect } from '@open-wc/testing';
import { directStream } from '../../src/index.ts';
import { LiveReply, scriptedStream, tool, toolCall } from '../support/agent.js';
import { onBothPis } from '../support/both-pis.js';
import { deferred, mountChat } from '../support/chat.js';
import { conversationOf, draft, pass } from '../support/conversation.js';
import { until } from '../support/dom.js';
import { freshStorage, otherTab } from '../support/storage.js';

const CHANGES = {
  'closed and replaced': (chat, next) => (chat.storage.close(), (chat.storage = next)),
  'only closed': (chat) => chat.storage.close(),
  'only replaced': (chat, next) => (chat.storage = next),
  'replaced through options': (chat, next) => Object.assign(chat, { options: { storage: next }, storage: undefined }),
};

onBothPis(describe, 'When a user’s storage is', (agentOf) => {
  for (const [how, change] of Object.entries(CHANGES)) {
    it(`${how}, their runs, queues and questions end, in chats that were swapped away too`, async () => {
      const [alice, bob] = [freshStorage(), freshStorage()];
      await Promise.all([alice.keys.set('scripted', 'key-of-alice'), bob.keys.set('scripted', 'key-of-bob')]);
      const [ran, finish] = [[], deferred()];
      const tools = ['slow', 'gated', 'next'].map((name) => tool(name, () => (ran.push(name), finish.promise)));
      const scripts = ['slow', 'gated', 'slow'].map((first) =>
        scriptedStream([toolCall(first), toolCall('next'), 'End']),
      );
      const sessions = scripts.map((script) => agentOf({ streamFn: directStream(script), tools }));
      const chat = await mountChat({ storage: alice, approveTools: ['gated'] });
      const runs = [];
      for (const session of sessions) {
        chat.session = session;
        const conversation = conversationOf(session);
        const started = ran.length;
        runs.push(chat.sendMessage('Private'));
        await until(() => ran.length > started || conversation.status === 'waiting');
        await conversation.outbox.send(draft('Queued'), pass, { queue: true });
      }

      change(chat, bob);
      conversationOf(sessions[1]).answer('gated', 'approve');
      finish.resolve('Late');
      await Promise.all(runs);
      await Promise.all(sessions.map((session) => conversationOf(session).whenIdle()));
      expect(ran).to.deep.equal(['slow', 'slow']);
      expect(scripts.flatMap(({ requests }) => requests.map(({ options }) => options.apiKey))).to.deep.equal(
        Array(3).fill('key-of-alice'),
      );
      expect(sessions.flatMap((session) => conversationOf(session).outbox.queue.items)).to.deep.equal([]);
    });
  }

  it('opened again under its name, or given just after the session, the run goes on', async () => {
    const reply = new LiveReply();
    const session = agentOf({ replies: [reply] });
    const run = session.prompt('Go');
    const chat = await mountChat({ session, storage: freshStorage() });
    chat.storage = otherTab(chat.storage);
    reply.write('Whole').end();
    await run;
    expect(session.state.messages.at(-1).stopReason).to.equal('stop');
  });
});
