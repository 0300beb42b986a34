import { isTable } from '../../artifacts/media-type.js';
import { keyOf, toReference, type ArtifactReference } from '../../artifacts/reference.js';
import { isMade } from '../../artifacts/source/made-file.js';
import type { Chat } from '../../chat/chat.js';
import type { Attachment } from '../../chat/draft.js';

/** Whether this chat has a composer to ask in. */
export const canAsk = (chat: Chat | undefined): chat is Chat => chat?.isHeard('compose') ?? false;

/**
 * Puts an artifact into the draft, once, and the caret into the composer. The model gets `text`, which by default
 * holds the reference, by which its tools read the file.
 */
export function askAbout(chat: Chat, artifact: ArtifactReference, text = pointerTo(artifact)): void {
  const { draft } = chat.outbox;
  const isSame = ({ artifact: other, block }: Attachment) => {
    const reference = toReference(other);
    return reference ? keyOf(reference) === keyOf(artifact) : block.type === 'text' && block.text === text;
  };
  if (!draft.attachments.some(isSame)) {
    const attachment: Attachment = {
      name: artifact.fileName,
      kind: isTable(artifact) ? 'table' : 'document',
      sizeBytes: artifact.sizeBytes ?? 0,
      ...(!isMade(artifact) && { artifact }),
      block: { type: 'text', text },
    };
    chat.outbox.draft = { ...draft, attachments: [...draft.attachments, attachment] };
  }
  chat.emit('compose');
}

const pointerTo = (artifact: ArtifactReference) =>
  isMade(artifact)
    ? `This message is about the file ${JSON.stringify(artifact.fileName)}, whose text was attached earlier.`
    : `This message is about this artifact:\n${JSON.stringify({ artifact })}`;
