import { listArtifacts } from '../../artifacts/extract.js';
import type { Entry } from '../entry-tree.js';
import { hasCustomRole, isCompaction, isUser, noUsage } from '../messages.js';
import type { AssistantMessage, Compaction, Message, UserMessage } from '../messages.js';
import type { Model } from '../model.js';
import { messagesOf } from '../tool-calls.js';
import { tokensInText } from './tokens.js';

/** Of the context, for the list of earlier artifacts. */
const ARTIFACT_SHARE = 0.15;

export interface Split {
  /** The path's latest. */
  compaction?: Compaction;
  /** The entries that it stands for. */
  summarised: Entry[];
  /** Those that the model reads in full. */
  kept: Entry[];
}

export function splitPath(path: readonly Entry[]): Split {
  const at = path.findLastIndex(({ message }) => isCompaction(message));
  const compaction = path[at]?.message as Compaction | undefined;
  const firstKept = compaction ? path.findLastIndex(({ id }) => id === compaction.firstKeptId) : 0;
  const start = firstKept < 0 ? at : firstKept;
  const kept = path.slice(start).filter(({ message }) => !isCompaction(message));
  return { compaction, summarised: path.slice(0, start), kept };
}

/** Listed by code and not left to the summary, since a model cannot use an id with one wrong character. */
function artifactLines(entries: readonly Entry[], budget: number): string[] {
  const newestFirst = listArtifacts(entries.map(({ message }) => message)).reverse();
  const lines: string[] = [];
  for (const { artifact } of newestFirst) {
    const { id, fileName, totalRows, columns } = artifact;
    const forms = [JSON.stringify({ id, fileName, totalRows, columns }), JSON.stringify({ id, fileName })];
    const line = forms.find((form) => tokensInText(form) <= budget);
    if (!line) break;
    budget -= tokensInText(line);
    lines.push(line);
  }
  const omitted = newestFirst.length - lines.length;
  return [...(omitted > 0 ? [`(${omitted} older ones are not listed.)`] : []), ...lines.reverse()];
}

function summaryMessage({ summary, timestamp }: Compaction, summarised: Entry[], model: Model): UserMessage {
  const artifacts = artifactLines(summarised, (model.contextWindow || 32_000) * ARTIFACT_SHARE);
  const text = [
    'The earlier part of this conversation no longer fits. This is a summary of it, not a new request.',
    `<summary>\n${summary}\n</summary>`,
    ...(artifacts.length > 0 ? [`These artifacts from that part still exist:\n${artifacts.join('\n')}`] : []),
  ].join('\n\n');
  return { role: 'user', content: [{ type: 'text', text }], timestamp };
}

/** The chat templates of many local models refuse two messages from the user in a row. */
function acknowledgement({ timestamp }: Compaction, { api, provider, id }: Model): AssistantMessage {
  const origin = { api, provider, model: id, timestamp };
  const text = 'I have read the summary.';
  return { role: 'assistant', content: [{ type: 'text', text }], ...origin, usage: noUsage(), stopReason: 'stop' };
}

/** What the model reads of a path that has a compaction, and `undefined` for one that has none. */
export function compactedInput(path: readonly Entry[], model: Model): Message[] | undefined {
  const { compaction, summarised, kept } = splitPath(path);
  if (!compaction) return undefined;
  // In pi 1.x these declare the tools.
  const system = summarised.map(({ message }) => message).filter(({ role }) => role === 'system');
  const messages = messagesOf(kept);
  const between = isUser(messages.find((message) => !hasCustomRole(message)))
    ? [acknowledgement(compaction, model)]
    : [];
  return [...system, summaryMessage(compaction, summarised, model), ...between, ...messages];
}
