// Estimates of how much of a model's context something takes. They err on the high side.
import { toJson } from '../../shared/json.js';
import { blocksOf, type Block, type Message } from '../messages.js';

const CHARACTERS_PER_TOKEN = 3.5;
const IMAGE_TOKENS = 1600;
const MESSAGE_TOKENS = 4;

/** Chinese, Japanese and Korean take about a token for each character. */
const DENSE = /[\u2e80-\ud7ff\uf900-\ufaff]+/g;

export function tokensInText(text: string): number {
  const sparse = text.replace(DENSE, '').length;
  return Math.ceil(sparse / CHARACTERS_PER_TOKEN) + text.length - sparse;
}

function tokensInBlock(block: Block): number {
  if (block.type === 'image') return IMAGE_TOKENS;
  if (block.type === 'text') return tokensInText(block.text);
  return tokensInText(block.type === 'thinking' ? block.thinking : toJson(block));
}

export const tokensInMessage = (message: Message): number =>
  blocksOf(message).reduce((sum, block) => sum + tokensInBlock(block), MESSAGE_TOKENS);

export const tokensInMessages = (messages: readonly Message[]): number =>
  messages.reduce((sum, message) => sum + tokensInMessage(message), 0);

/** The length of the longest start of `text` that is thought to fit in `tokens`. */
export function lengthWithin(text: string, tokens: number): number {
  let length = Math.min(text.length, Math.floor(tokens * CHARACTERS_PER_TOKEN));
  while (length > 1 && tokensInText(text.slice(0, length)) > tokens) length = Math.floor(length * 0.8);
  // Never between the halves of a character.
  return /[\udc00-\udfff]/.test(text.charAt(length)) ? length + 1 : Math.max(1, length);
}
