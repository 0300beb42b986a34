// What views need of a chat that lives on a server, beyond what every conversation has.
import type { ArtifactReference } from '../artifacts/reference.js';
import type { ArtifactSource } from '../artifacts/source/source.js';

/** A chat's entries, of which the older ones load on demand. Until then, each has an `UnloadedMessage`. */
export interface PagedHistory {
  /** Whether the selected path begins with entries that have not been loaded. */
  readonly hasEarlier: boolean;
  /** Whether every entry has at least its stand-in, so that the totals are complete. */
  readonly hasOutline: boolean;
  loadEarlier(): Promise<void>;
  /** Loads back to this entry, and a little further. */
  loadThrough(entryId: string): Promise<void>;
  loadAll(): Promise<void>;
}

export interface UploadOptions extends Pick<ArtifactReference, 'fileName' | 'columnTypes'> {
  mediaType: string;
  signal?: AbortSignal;
  /** From 0 to 1. */
  onProgress?: (share: number) => void;
}

/** Takes files into the server's artifact store, where they live as long as the chat. */
export interface Uploads {
  readonly maxBytes: number;
  add(file: Blob, options: UploadOptions): Promise<ArtifactReference>;
}

export interface ServerLink {
  readonly history: PagedHistory;
  /** These two are absent if the server has no store. */
  readonly uploads?: Uploads;
  readonly artifactSource?: ArtifactSource;
  /** Set while the page is reconnecting. `error` is absent if the connection simply ended. */
  readonly outage?: { error: unknown };
  /** Tries now, and not after the pause. */
  reconnect(): void;
}
