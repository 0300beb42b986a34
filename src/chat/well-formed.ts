import { isRecord } from '../shared/checks.js';
import { blocksOf, errorOf, hasCustomRole, isAssistant, isUser, noUsage } from './messages.js';
import type { Message, Usage } from './messages.js';

const COUNTS = ['input', 'output', 'cacheRead', 'cacheWrite'] as const;

const isWhole = (usage?: Usage) =>
  COUNTS.every((name) => Number.isFinite(usage?.[name])) &&
  (usage?.cost === undefined || (isRecord(usage.cost) && Number.isFinite(usage.cost.total)));

function wholeUsage(usage?: Usage): Usage {
  const whole = noUsage();
  for (const name of COUNTS) if (usage && Number.isFinite(usage[name])) whole[name] = usage[name];
  if (Number.isFinite(usage?.cost?.total)) whole.cost = usage?.cost;
  return whole;
}

/** The message in the shape that pi's providers and an import insist on. One that has it already is not copied. */
export function wellFormed(message: Message): Message {
  if (hasCustomRole(message) || (isUser(message) && typeof message.content === 'string')) return message;
  const mended: Record<string, unknown> = {};
  const content = blocksOf(message);
  if (content !== (message as { content?: unknown }).content) mended.content = content;
  if (isAssistant(message)) {
    if (!isWhole(message.usage)) mended.usage = wholeUsage(message.usage);
    if (typeof (message.errorMessage ?? '') !== 'string') mended.errorMessage = errorOf(message);
  }
  return Object.keys(mended).length > 0 ? { ...message, ...mended } : message;
}
