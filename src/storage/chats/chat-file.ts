import { isRecord } from '../../shared/checks.js';
import { isAssistant, type Message } from '../../chat/messages.js';

const FORMAT = 'agent-interface-chat';
const VERSION = 1;
export const MAX_IMPORT_BYTES = 200_000_000;

/** A chat as it is exported. It names no model to use, since a file could then point a key at any address. */
export interface ChatFile {
  format: typeof FORMAT;
  version: typeof VERSION;
  title: string;
  /** ISO 8601. */
  createdAt: string;
  messages: Message[];
}

export type ImportFailure = 'too-large' | 'not-utf8' | 'not-json' | 'not-a-chat' | 'newer' | 'empty' | 'bad-message';

export class ImportError extends Error {
  override readonly name = 'ImportError';

  constructor(
    readonly reason: ImportFailure,
    message: string,
    /** For `bad-message`: which one, counting from 1. */
    readonly position?: number,
  ) {
    super(message);
  }
}

export const toChatFile = (title: string, createdAt: number, messages: Message[]): ChatFile => ({
  format: FORMAT,
  version: VERSION,
  title,
  createdAt: new Date(createdAt).toISOString(),
  messages,
});

type Check = (value: unknown) => boolean;

const isText: Check = (value) => typeof value === 'string';
const isNumber: Check = (value) => typeof value === 'number';
const optional = (check: Check) => (value: unknown) => value === undefined || check(value);
const listOf = (check: Check) => (value: unknown) => Array.isArray(value) && value.every(check);
const shaped = (fields: Record<string, Check>) => (value: unknown) =>
  isRecord(value) && Object.entries(fields).every(([name, check]) => check(value[name]));

const letters = (text: string) =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^a-z]/g, '');

/**
 * Checks a record by the shape that its `tag` names. Other tags pass, as hosts add roles and pi adds blocks,
 * but not a misspelt or `foreign` one, whose text would be dropped from every request without a word.
 */
function tagged(tag: string, shapes: Record<string, Record<string, Check>>, foreign: string[]): Check {
  const checks = new Map(Object.entries(shapes).map(([name, fields]) => [name, shaped(fields)]));
  const reserved = [...checks.keys(), ...foreign].map(letters);
  return (value) => {
    const name = isRecord(value) && value[tag];
    return typeof name === 'string' && name !== '' && (checks.get(name)?.(value) ?? !reserved.includes(letters(name)));
  };
}

const areBlocks = listOf(
  tagged(
    'type',
    {
      text: { text: isText },
      thinking: { thinking: isText },
      image: { data: isText, mimeType: isText },
      toolCall: { id: isText, name: isText, arguments: isRecord },
    },
    ['tool_use', 'tool_result', 'image_url', 'input_text', 'output_text'],
  ),
);

const isMessage = tagged(
  'role',
  {
    user: {
      content: (content) => isText(content) || areBlocks(content),
      attachments: optional(listOf(shaped({ name: isText, kind: isText, sizeBytes: isNumber }))),
    },
    assistant: {
      content: areBlocks,
      errorMessage: optional(isText),
      usage: optional(
        shaped({
          input: isNumber,
          output: isNumber,
          cacheRead: isNumber,
          cacheWrite: isNumber,
          cost: optional(shaped({ total: isNumber })),
        }),
      ),
    },
    toolResult: { toolCallId: isText, toolName: isText, content: optional(areBlocks) },
  },
  ['tool', 'function', 'human', 'model'],
);

const NO_TOKENS = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
const NO_USAGE = { ...NO_TOKENS, totalTokens: 0, cost: { ...NO_TOKENS, total: 0 } };

async function parse(file: Blob): Promise<unknown> {
  if (file.size > MAX_IMPORT_BYTES)
    throw new ImportError('too-large', `A chat file may have ${MAX_IMPORT_BYTES} bytes.`);
  const bytes = await file.arrayBuffer();
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch (error) {
    throw error instanceof SyntaxError
      ? new ImportError('not-json', 'The file is not JSON, or it is cut off.')
      : new ImportError('not-utf8', 'The file is not UTF-8 text.');
  }
}

/** Reads an export, any other object with pi's `messages`, or a bare list of them. */
export async function readChatFile(file: Blob): Promise<{ title: string; createdAt?: number; messages: Message[] }> {
  const json = await parse(file);
  const chat = isRecord(json) && !Array.isArray(json) ? json : { messages: json };
  if (chat.format === FORMAT && Number(chat.version) > VERSION) {
    throw new ImportError('newer', 'The file comes from a later release.');
  }
  if (!Array.isArray(chat.messages)) throw new ImportError('not-a-chat', 'The file has no list of messages.');
  const position = chat.messages.findIndex((message) => !isMessage(message)) + 1;
  if (position > 0) throw new ImportError('bad-message', `Message ${position} is not a pi message.`, position);

  const messages = (chat.messages as Message[])
    // A file must not rewrite the host's system prompt.
    .filter(({ role }) => role !== 'system')
    // pi reads a reply's usage without checking for it.
    .map((message) => (isAssistant(message) && !message.usage ? { ...message, usage: NO_USAGE } : message));
  if (messages.length === 0) throw new ImportError('empty', 'The chat has no messages.');
  const createdAt = typeof chat.createdAt === 'string' ? Date.parse(chat.createdAt) : NaN;
  return { title: typeof chat.title === 'string' ? chat.title : '', messages, ...(createdAt > 0 && { createdAt }) };
}
