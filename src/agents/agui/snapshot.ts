// Compares a server's snapshot of the messages with what the page has, a turn at a time.
import { textOf } from '../../chat/messages.js';
import { fromContent } from './content.js';
import type { AguiMessage } from './protocol.js';

const wordsOf = ({ content }: AguiMessage) => textOf({ content: fromContent(content).blocks });
const callIdsOf = ({ toolCalls }: AguiMessage) => toolCalls?.map(({ id }) => id) ?? [];

/** A turn begins at each message of the user, and the first one before any. */
function turnsOf(messages: readonly AguiMessage[]): AguiMessage[][] {
  const turns: AguiMessage[][] = [[]];
  for (const message of messages) {
    if (message.role === 'user') turns.push([message]);
    else if (['assistant', 'tool', 'reasoning'].includes(message.role)) turns.at(-1)?.push(message);
  }
  return turns;
}

/** What a reader would call the same turn. Servers give messages new ids, and split or join them. */
function gistOf(turn: readonly AguiMessage[] = []): string {
  const said = turn.filter(({ role, subagentRunId }) => !subagentRunId && (role === 'user' || role === 'assistant'));
  return said.map(wordsOf).join('').replace(/\s+/g, '') + said.flatMap(callIdsOf).join();
}

/** The snapshot tells the chat differently from some point before this run. */
export interface EarlierChange {
  /** How many of the user's messages the page keeps. With `keepsAnswer`, also what follows the last of them. */
  keptQuestions: number;
  keepsAnswer: boolean;
  /** What comes after that. */
  messages: AguiMessage[];
}

function earlierChange(own: AguiMessage[][], theirs: AguiMessage[][]): EarlierChange | undefined {
  const last = own.length - 1;
  const question = (turn: AguiMessage[] = []) => turn.slice(0, 1).filter(({ role }) => role === 'user');
  const isSameQuestion = (at: number) => gistOf(question(own[at])) === gistOf(question(theirs[at]));
  const differs = (turn: AguiMessage[], at: number) =>
    at === last ? theirs.length > own.length || !isSameQuestion(at) : gistOf(turn) !== gistOf(theirs[at]);
  const at = own.findIndex(differs);
  if (at < 0) return undefined;
  const rest = theirs.slice(at).flat();
  if (!isSameQuestion(at)) return { keptQuestions: at - 1, keepsAnswer: true, messages: rest };
  return { keptQuestions: at, keepsAnswer: false, messages: rest.slice(question(theirs[at]).length) };
}

/** Most servers keep no reasoning, and some no messages of sub-agents. The page's own then stay, in their places. */
function withUntracked(theirs: AguiMessage[], own: readonly AguiMessage[]): AguiMessage[] {
  const kindOf = ({ role, subagentRunId }: AguiMessage) => (subagentRunId ? 'subagent' : role);
  const tracked = new Set([...theirs.map(kindOf), 'assistant', 'tool']);
  const merged: AguiMessage[] = [];
  const rest = [...theirs];
  for (const message of own) {
    if (!tracked.has(kindOf(message))) merged.push(message);
    else merged.push(...rest.splice(0, 1));
  }
  return [...merged, ...rest];
}

function fingerprintOf(message: AguiMessage): string {
  const { id, role, error, encryptedValue, toolCalls } = message;
  const calls = toolCalls?.map((call) => [call.id, call.function.name, call.function.arguments.replace(/\s+/g, '')]);
  return JSON.stringify([id, role, wordsOf(message), calls ?? [], Boolean(error), encryptedValue ?? null]);
}

export type SnapshotChange = { earlier: EarlierChange } | { replaced: AguiMessage[] } | undefined;

/** `sent` is what the run began with, and `streamed` what it has added. `replaced` takes the place of the latter. */
export function changeIn(
  snapshot: readonly AguiMessage[],
  { sent, streamed, isWriting }: { sent: AguiMessage[]; streamed: AguiMessage[]; isWriting: boolean },
): SnapshotChange {
  const [own, theirs] = [turnsOf([...sent, ...streamed]), turnsOf(snapshot)];
  // Some servers send only their own messages of this run, and some begin with the thread as it was before it.
  const isRunOnly = theirs.length === 1;
  const isBehind = theirs.length < own.length && theirs.every((turn, at) => gistOf(turn) === gistOf(own[at]));
  if (isRunOnly ? theirs[0]?.length === 0 : isBehind) return undefined;
  const earlier = isRunOnly ? undefined : earlierChange(own, theirs);
  if (earlier) return { earlier };

  const marksOf = (message: AguiMessage) =>
    message.role === 'tool' ? [`result ${message.toolCallId ?? ''}`] : [message.id, ...callIdsOf(message)];
  const known = new Set(turnsOf(sent).at(-1)?.flatMap(marksOf));
  const isNew = (message: AguiMessage) => message.role !== 'user' && !marksOf(message).some((mark) => known.has(mark));
  const replaced = withUntracked(theirs.at(-1)?.filter(isNew) ?? [], streamed.filter(isNew));
  const shown = new Set(streamed.filter(isNew).map(fingerprintOf));
  const addsNothing = replaced.every((message) => shown.has(fingerprintOf(message)));
  return addsNothing && (isWriting || replaced.length === shown.size) ? undefined : { replaced };
}
