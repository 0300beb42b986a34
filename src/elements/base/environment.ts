import { createContext } from '@lit/context';

import { isTable } from '../../artifacts/media-type.js';
import type { ArtifactReference } from '../../artifacts/reference.js';
import { isMade } from '../../artifacts/source/made-file.js';
import type { ArtifactSource } from '../../artifacts/source/source.js';
import type { Chat } from '../../chat/chat.js';
import type { AgentStorage } from '../../storage/index.js';
import type { Locale } from '../../i18n/locale.js';
import type { AgentElement } from './element.js';
import type { ChatOptions } from './options.js';
import type { ReadContext } from '../../attachments/context.js';
import type { Session } from '../../agents/session.js';

/** What every element gets from the nearest chat around it. A new object is provided whenever any of it changes. */
export interface Environment {
  readonly chat?: Chat;
  /** What the host assigned, to hand back to it or to its storage. Views use only `chat`. */
  readonly session?: Session;
  readonly options: ChatOptions;
  readonly locale: Locale;
  /** The outermost element of this chat. Dialogs attach here, so that they outlast the row that opened them. */
  readonly root: AgentElement;
  /** The host's `storage`, or else the default database, loaded on first use. */
  readonly loadStorage: () => Promise<AgentStorage>;
}

export const environmentContext = createContext<Environment>(Symbol.for('agent-interface.environment'));

export async function sourceOf(artifact: ArtifactReference, env: Environment): Promise<ArtifactSource> {
  if (isMade(artifact)) return artifact.source;
  const remote = env.options.artifactSource ?? env.chat?.conversation.server?.artifactSource;
  const source = (artifact.local ? undefined : remote) ?? (await env.loadStorage()).artifactSource;
  // A back end that names a media type need not serve previews.
  if (!artifact.mediaType || !isTable(artifact)) return source;
  return (await import('../../artifacts/source/file-page.js')).withFilePages(source, artifact);
}

export const readContextOf = ({ chat, locale, loadStorage }: Environment): ReadContext => ({
  model: chat?.conversation.model,
  uploads: chat?.conversation.server?.uploads,
  locale,
  loadStore: async () => (await loadStorage()).artifacts,
});
