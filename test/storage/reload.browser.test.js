import { expect } from '@open-wc/testing';
import { reactive } from '@vue/reactivity';
import { Chat } from '../../src/chat/chat.ts';
import { toolStepsOf } from '../../src/chat/tool-steps.ts';
import { assistant, LiveReply, tool, toolCall, user } from '../support/agent.js';
import { onBothPis } from '../support/both-pis.js';
import { branchesOf, conversationOf, draft, regenerate, send, shown, switchTo } from '../support/conversation.js';
import { until } from '../support/dom.js';
import {
  dump,
  freshStorage,
  otherTab,
  outboxOf,
  pass,
  rejectionOf,
  reload,
  textsOf,
  watchingWrites,
} from '../support/storage.js';

onBothPis(describe, 'Branches of a saved chat', (agentWith) => {
  async function twoTurns(...replies) {
    const storage = freshStorage();
    const agent = agentWith({ replies: ['A1', 'A2', ...replies], state: { systemPrompt: 'Old prompt' } });
    const saved = storage.chats.persist(agent);
    await agent.prompt(user('Q1'));
    await agent.prompt(user('Q2'));
    await saved.flush();
    return { storage, agent, saved };
  }

  it('bring back what a failed regenerate replaced, under the present system prompt', async () => {
    const refused = assistant('', { stopReason: 'error', errorMessage: '429 Too Many Requests' });
    const { storage, agent, saved } = await twoTurns(refused);
    await regenerate(agent, 'A1');
    await saved.flush();
    expect(await dump(storage)).not.to.contain('Old prompt');

    const tab = otherTab(storage);
    const restored = await tab.chats.restore(saved.id, () => agentWith({ state: { systemPrompt: 'New' } }));
    expect(restored.state.messages.at(-1).errorMessage).to.contain('429');
    switchTo(restored, 'A1');
    expect([shown(restored), restored.state.systemPrompt]).to.deep.equal(['Q1,A1,Q2,A2', 'New']);
    await tab.chats.persist(restored).flush();
    expect(branchesOf(await reload(storage, saved.id, agentWith))).to.deep.equal(['*Q1,A1,Q2,A2', 'Q1,']);
  });

  it('store each message once, and are not written again for a new one', async () => {
    const { storage, agent, saved } = await twoTurns('B2', 'B1', 'C2');
    await regenerate(agent, 'A2');
    await regenerate(agent, 'A1');
    await saved.flush();
    let written = '';
    await watchingWrites(
      (store, value) => (written += store === 'pages' ? value.json : ''),
      () => agent.prompt(user('R2')).then(() => saved.flush()),
    );
    expect(written.match(/(?<=")[A-Z]\d(?=")/g)).to.deep.equal(['R2', 'C2']);
    expect((await dump(storage, ['pages'])).match(/(?<=\\")[A-Z]\d(?=\\")/g)).to.have.members(
      'Q1 A1 Q2 A2 B2 B1 R2 C2'.split(' '),
    );
    const restored = await reload(storage, saved.id, () => reactive(agentWith()));
    expect(branchesOf(restored)).to.deep.equal(['Q1,A1,Q2,A2', 'Q1,A1,Q2,B2', '*Q1,B1,R2,C2']);
  });

  it('are whole after a reload in mid-reply, and after a failed write', async () => {
    const { storage, agent, saved } = await twoTurns(new LiveReply());
    void regenerate(agent, 'A1');
    await until(() => agent.script.requests.length === 3);
    await saved.flush();
    storage.close();

    const tab = otherTab(storage);
    const restored = await tab.chats.restore(saved.id, () => agentWith({ replies: ['B1'] }));
    await until(() => branchesOf(restored).join() === '*Q1,A1,Q2,A2');
    const refusePages = (store) => {
      if (store === 'pages') throw new DOMException('No room', 'QuotaExceededError');
    };
    await watchingWrites(refusePages, async () => {
      await regenerate(restored, 'A1');
      await rejectionOf(tab.chats.persist(restored).flush());
    });
    await tab.chats.persist(restored).flush();
    expect(branchesOf(await reload(storage, saved.id, agentWith))).to.deep.equal(['Q1,A1,Q2,A2', '*Q1,B1']);
  });

  it('stay with the old chat after a reset, and go when it is deleted', async () => {
    const { storage, agent, saved } = await twoTurns('B2', 'Hello');
    await regenerate(agent, 'A2');
    const { id } = saved;
    agent.reset();
    await agent.prompt(user('Fresh'));
    await saved.flush();
    expect(branchesOf(await reload(storage, id, agentWith))).to.deep.equal(['Q1,A1,Q2,A2', '*Q1,A1,Q2,B2']);
    await storage.chats.delete(id);
    expect(await dump(storage)).not.to.match(/Q1|A2/);
  });

  it('lose for good what the host’s code takes out, and nothing else', async () => {
    const { storage, agent, saved } = await twoTurns('B1', 'Secret');
    await regenerate(agent, 'A1');
    await agent.prompt(user('R2'));
    await saved.flush();
    agent.state.messages = agent.state.messages.slice(0, -1);
    await saved.flush();
    expect(await dump(storage)).not.to.contain('Secret');
    expect(branchesOf(await reload(storage, saved.id, agentWith))).to.deep.equal(['Q1,A1,Q2,A2', '*Q1,B1,R2']);
  });
});

onBothPis(describe, 'A reload in mid-run', (agentWith) => {
  /** Runs until `ready`, goes away, and opens the chat again with an agent that has the same tools. */
  async function interrupted({ calls, ready, required = [], ...options }) {
    const ran = [];
    const tools = ['mail', 'slow', 'drop'].map((name) =>
      tool(name, () => (ran.push(name), name === 'slow' ? new Promise(() => {}) : `${name} done`)),
    );
    const storage = freshStorage();
    const agent = agentWith({ replies: [calls], tools, ...options });
    const saved = storage.chats.persist(agent);
    conversationOf(agent).approvals.required = required;
    void agent.prompt(user('Go'));
    await ready(conversationOf(agent), ran);
    await saved.flush();
    storage.close();

    const tab = otherTab(storage);
    const session = await tab.chats.restore(saved.id, () => agentWith({ replies: ['End'], tools, ...options }));
    const conversation = conversationOf(session);
    conversation.approvals.required = required;
    await until(() => !conversation.running);
    const chat = Chat.of(conversation);
    chat.observe();
    const steps = () =>
      toolStepsOf(chat.transcript.rows[1], conversation.progress, false).map(
        ({ status, reached }) => reached ?? status,
      );
    const request = () => textsOf(session.script.requests[0].messages).slice(2);
    return { session, conversation, ran, steps, request };
  }

  it('keeps the calls that had finished, and repeats none', async () => {
    const { conversation, ran, steps, request } = await interrupted({
      calls: [toolCall('slow'), toolCall('mail'), toolCall('drop')],
      ready: ({ tree }) => until(() => tree.path.length === 4),
    });
    expect(steps()).to.deep.equal(['running', 'done', 'done']);
    await conversation.outbox.retry(pass);
    expect(request()[0]).to.contain('may have taken effect');
    expect(request().slice(1)).to.deep.equal(['mail done', 'drop done']);
    expect([ran, steps()]).to.deep.equal([
      ['slow', 'mail', 'drop'],
      ['running', 'done', 'done'],
    ]);
  });

  const halfAnswered = {
    calls: [toolCall('mail'), toolCall('drop')],
    required: ['*'],
    async ready(conversation) {
      await until(() => conversation.progress.asking.size === 2);
      conversation.answer('mail', 'approve');
    },
  };

  it('shows which calls were approved or waiting, and Continue asks only about the open one', async () => {
    const { session, conversation, ran, steps, request } = await interrupted(halfAnswered);
    expect(steps()).to.deep.equal(['approved', 'approval']);
    const run = conversation.outbox.retry(pass);
    await until(() => conversation.status === 'waiting' && conversation.runsHere);
    expect([[...conversation.progress.asking], ran]).to.deep.equal([['drop'], []]);
    conversation.answer('drop', 'approve');
    await run;
    expect([ran, request()]).to.deep.equal([
      ['mail', 'drop'],
      ['mail done', 'drop done'],
    ]);
    expect(shown(session)).to.equal('Go,,mail done,drop done,End');
  });

  it('runs none of them when the user writes something else', async () => {
    const { session, ran, request } = await interrupted(halfAnswered);
    await send(session, 'Never mind');
    expect(ran).to.deep.equal([]);
    expect(request().map((text) => text.includes('did not run'))).to.deep.equal([true, true, false]);
  });

  it('goes on with the calls that were to run after the one that was cut off', async () => {
    const { conversation, ran, steps } = await interrupted({
      calls: [toolCall('mail'), toolCall('slow'), toolCall('drop')],
      toolExecution: 'sequential',
      ready: (_, ran) => until(() => ran.includes('slow')),
    });
    expect(steps()).to.deep.equal(['done', 'running', 'waiting']);
    await conversation.outbox.retry(pass);
    expect(ran).to.deep.equal(['mail', 'slow', 'drop']);
  });
});

onBothPis(describe, 'The queue of a saved chat', (agentWith) => {
  const image = { name: 'a.png', kind: 'image', sizeBytes: 3, block: { type: 'image', data: 'AAAA', mimeType: 'x/y' } };

  async function inMidRun(options) {
    const storage = freshStorage();
    const agent = agentWith(options);
    const saved = storage.chats.persist(agent);
    const outbox = outboxOf(agent);
    void agent.prompt(user('Q'));
    await until(() => shown(agent).startsWith('Q'));
    await saved.flush();
    const reloaded = async () => {
      const session = await reload(storage, saved.id, agentWith);
      return `${shown(session)}|${outboxOf(session).draft.text}`;
    };
    return {
      storage,
      saved,
      outbox,
      enqueue: (...parts) => outbox.send(draft(...parts), pass, { queue: true }),
      // No flush, so that it is the queue's own change that has to cause the write.
      reloadsAs: (expected) => until(async () => (await reloaded()) === expected),
    };
  }

  it('comes back in the editor with its files, ahead of the draft', async () => {
    const { storage, saved, outbox, enqueue, reloadsAs } = await inMidRun({ replies: [new LiveReply()] });
    await enqueue('One', [image]);
    await enqueue('Two');
    await reloadsAs('Q|One\n\nTwo');
    const written = [];
    await watchingWrites(
      (_, { name }) => written.push(name),
      () => ((outbox.draft = draft('Typed')), saved.flush()),
    );
    expect(written).to.deep.equal(['text']);
    storage.close();

    const tab = otherTab(storage);
    const restored = await tab.chats.restore(saved.id, () => agentWith({ replies: ['A'] }));
    expect(outboxOf(restored).draft).to.deep.equal(draft('One\n\nTwo\n\nTyped', [image]));
    await until(() => !conversationOf(restored).running);
    await outboxOf(restored).send(outboxOf(restored).draft, pass);
    await reloadsAs('Q,One\n\nTwo\n\nTyped,A|');
    expect(outboxOf(await reload(storage, saved.id, agentWith)).draft.attachments).to.deep.equal([]);
  });

  it('forgets a message that was cancelled, steered in or sent', async () => {
    const [first, second, third] = [new LiveReply(), new LiveReply(), new LiveReply()];
    const { outbox, enqueue, reloadsAs } = await inMidRun({ replies: [first, second, third] });
    await enqueue('Cancelled');
    await reloadsAs('Q|Cancelled');
    outbox.queue.remove(...outbox.queue.items);
    await reloadsAs('Q|');

    await enqueue('Steered');
    await enqueue('Later');
    outbox.queue.steer(outbox.queue.items[0]);
    await reloadsAs('Q|Steered\n\nLater');
    first.write('A').end();
    await reloadsAs('Q,A,Steered|Later');
    second.write('B').end();
    await reloadsAs('Q,A,Steered,B,Later|');
  });

  it('is not stored where drafts are off', async () => {
    const { storage, saved, outbox, enqueue } = await inMidRun({ replies: [new LiveReply()] });
    outbox.keepsDraft = false;
    await enqueue('Private');
    await saved.flush();
    expect(await dump(storage)).not.to.contain('Private');
  });
});
