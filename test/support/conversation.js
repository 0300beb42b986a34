import { conversationOf } from '../../src/agents/session.ts';
import { isHidden, textOf } from '../../src/chat/messages.ts';

export { conversationOf };

export const pass = async () => true;
export const draft = (text, attachments = []) => ({ text, attachments });
export const textsOf = (messages) => messages.filter((message) => !isHidden(message)).map(textOf);
export const shown = (session) => textsOf(session.state.messages).join();

function entryOf(session, text) {
  const conversation = conversationOf(session);
  conversation.sync();
  return conversation.tree.entries.find(({ message }) => textOf(message) === text);
}

export const send = (session, text) => conversationOf(session).outbox.send(draft(text), pass);
export const regenerate = (session, text) => conversationOf(session).outbox.regenerate(entryOf(session, text), pass);
export const switchTo = (session, text) => conversationOf(session).select(entryOf(session, text).id);

export async function edit(session, text, changed) {
  await conversationOf(session).outbox.resend(entryOf(session, text), draft(changed), pass);
  await conversationOf(session).whenIdle();
}

/** Every branch from its root to its leaf, oldest first, with a star on the one that is on show. */
export function branchesOf(session) {
  const { tree } = conversationOf(session);
  const under = (parent, texts) => {
    const children = tree.entries.filter(({ parentId }) => parentId === parent);
    if (children.length === 0) return `${parent === tree.leafId ? '*' : ''}${texts.join()}`;
    return children.flatMap(({ id, message }) => under(id, [...texts, ...textsOf([message])]));
  };
  return [under(undefined, [])].flat();
}

/** Resolves once the conversation waits for a person. */
export const whenAsked = (conversation) =>
  new Promise((resolve) => {
    const check = () => conversation.status === 'waiting' && (stop(), resolve());
    const stop = conversation.subscribe(check);
    check();
  });
