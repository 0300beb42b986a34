import type { ArtifactStore } from '../artifacts/store/store.js';
import type { Model } from '../chat/model.js';
import type { Locale } from '../i18n/locale.js';

/** What the readers need of the chat that a file is attached to. */
export interface ReadContext {
  readonly model?: Model;
  readonly locale: Locale;
  /** Where a table is written. */
  readonly loadStore: () => Promise<ArtifactStore>;
}
