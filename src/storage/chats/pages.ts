import { artifactsOf } from '../../artifacts/extract.js';
import { toDraft } from '../../chat/draft.js';
import { isUser, type Message } from '../../chat/messages.js';
import { toJson } from './json.js';
import type { Page } from '../schema.js';

/** A page takes messages until it has this many characters. At a tenth of this, Chromium reads half as fast. */
const PAGE_LENGTH = 320_000;
const TITLE_LENGTH = 80;

export type PageContent = Pick<Page, 'start' | 'json'>;
export type ParsedPage = PageContent & { messages: Message[] };

/** Everything from one position of a transcript on, ready to be stored. */
export interface Tail {
  start: number;
  pages: PageContent[];
  messageCount: number;
  /** The artifacts that these messages refer to. */
  files: string[];
  /** For a chat that has none yet. */
  title: string;
}

export const isFull = ({ json }: PageContent): boolean => json.length >= PAGE_LENGTH;

export const parsePage = ({ start, json }: PageContent): ParsedPage => ({
  start,
  json,
  messages: JSON.parse(json) as Message[],
});

export const messagesOf = (pages: ParsedPage[]): Message[] =>
  ([] as Message[]).concat(...pages.map(({ messages }) => messages));

export const filesOf = (messages: readonly Message[]): string[] =>
  messages.flatMap((message) => artifactsOf(message).map(({ id }) => id));

export const toTitle = (text: string): string =>
  Array.from(
    text
      .trim()
      .slice(0, 1000)
      .replace(/[\s\p{Control}]+/gu, ' '),
  )
    .slice(0, TITLE_LENGTH)
    .join('');

function titleOf(messages: readonly Message[]): string {
  const first = messages.find(isUser);
  if (!first) return '';
  const { text, attachments } = toDraft(first);
  return toTitle(text.trim() || (attachments[0]?.name ?? ''));
}

/** `messages` are those from position `start` on. */
export function toTail(messages: readonly Message[], start = 0): Tail {
  const pages: PageContent[] = [];
  let texts: string[] = [];
  let length = 0;
  messages.forEach((message, index) => {
    const text = toJson(message);
    texts.push(text);
    length += text.length;
    if (length < PAGE_LENGTH && index < messages.length - 1) return;
    pages.push({ start: start + index + 1 - texts.length, json: `[${texts.join()}]` });
    texts = [];
    length = 0;
  });
  return { start, pages, messageCount: start + messages.length, files: filesOf(messages), title: titleOf(messages) };
}
