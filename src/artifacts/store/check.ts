import type { ArtifactStore } from './store.js';

export function requireStore(store: ArtifactStore | undefined): void {
  // A promise of a store is the likely mistake.
  if (!store || typeof store !== 'object' || 'then' in store) throw new TypeError('store must be an ArtifactStore');
}
