import type { ArtifactStore } from '../artifacts/store/store.js';
import type { Model } from '../chat/model.js';
import type { Uploads } from '../chat/server-link.js';
import type { Locale } from '../i18n/locale.js';

/** What the readers need of the chat that a file is attached to. */
export interface ReadContext {
  readonly model?: Model;
  readonly locale: Locale;
  /** The server's store, if the chat has one. Every file then goes there. */
  readonly uploads?: Uploads;
  /** Where a table is written otherwise. */
  readonly loadStore: () => Promise<ArtifactStore>;
}
