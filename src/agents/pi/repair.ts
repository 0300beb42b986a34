// Makes a transcript fit for a provider. The entries stay as they are.
import { blocksOf, canGoOn, isAssistant, isBrokenOff, isToolResult, isUser, toolCallsOf } from '../../chat/messages.js';
import type { AssistantMessage, Block, Message, ToolCall, UserMessage } from '../../chat/messages.js';
import { CallMatcher, interruptedResult } from '../../chat/tool-calls.js';
import { wellFormed } from '../../chat/well-formed.js';
import type { ImageLimits } from '../../models/image-limits.js';

const IMAGE_LEFT_OUT: Block = {
  type: 'text',
  text: '[An earlier image is left out, to keep within the request limit.]',
};

const GO_ON: UserMessage = {
  role: 'user',
  content: [{ type: 'text', text: '[Your reply was cut off. Go on from where it stops, and repeat nothing.]' }],
  timestamp: 0,
};

/** pi leaves a reply that broke off out of the request, so the model could not go on from what the user has read. */
function withTextKept(reply: AssistantMessage): AssistantMessage {
  const content = blocksOf(reply).flatMap((block) =>
    block.type === 'text' && block.text.trim() ? { type: block.type, text: block.text.trimEnd() } : [],
  );
  return content.length > 0 ? { ...reply, content, stopReason: 'stop', errorMessage: undefined } : reply;
}

/** Every message is well formed, stopped text is kept, and no call is without a result. */
export function repaired(messages: readonly Message[]): Message[] {
  const output: Message[] = [];
  let open: { calls: ToolCall[]; matcher: CallMatcher } | undefined;
  // pi's own stand-in says "No result provided", which a model takes as a reason to make the call again.
  const answerOpenCalls = () => {
    for (const position of open?.matcher.unmatched ?? [])
      output.push(interruptedResult(open?.calls[position] as ToolCall));
    open = undefined;
  };

  for (const [index, message] of messages.map(wellFormed).entries()) {
    if (isToolResult(message)) open?.matcher.match(message);
    else if (isUser(message) || isAssistant(message)) answerOpenCalls();
    const brokenOff = isAssistant(message) && isBrokenOff(message);
    output.push(brokenOff ? withTextKept(message) : message);
    // Some providers refuse a request that ends with a reply, or has two in a row.
    if (canGoOn(message) && !isUser(messages[index + 1])) output.push(GO_ON);
    const calls = brokenOff ? [] : toolCallsOf(message);
    if (calls.length > 0) open = { calls, matcher: new CallMatcher(message) };
  }
  answerOpenCalls();
  return output;
}

/** Leaves out the oldest images, as many as it takes. */
export function withinImageLimits(messages: Message[], { maxImages, maxBytes }: ImageLimits): Message[] {
  let images = 0;
  let bytes = 0;
  const keepOrReplace = (block: Block) => {
    if (block.type !== 'image') return block;
    images += 1;
    bytes += block.data.length;
    // The newest always goes, so that one too large gets the provider's error and is not silently unseen.
    return images === 1 || (images <= maxImages && bytes <= maxBytes) ? block : IMAGE_LEFT_OUT;
  };
  const newestFirst = messages.toReversed().map((message) => {
    const blocks = blocksOf(message);
    if (!blocks.some(({ type }) => type === 'image')) return message;
    const content = blocks.toReversed().map(keepOrReplace).reverse();
    return content.includes(IMAGE_LEFT_OUT) ? { ...message, content } : message;
  });
  return newestFirst.reverse();
}
