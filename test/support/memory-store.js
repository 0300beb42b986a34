/** An `ArtifactStore` as a host would write it from the manual. */
export function memoryStore() {
  const kept = new Map();
  const find = ({ scope, id }) => kept.get(`${scope}/${id}`);
  return {
    async write({ scope, id }, { chunks, metadata }) {
      const parts = [];
      for await (const chunk of chunks) parts.push(chunk);
      kept.set(`${scope}/${id}`, { blob: new Blob(parts), json: JSON.stringify(metadata()) });
    },
    metadata: async (key) => find(key) && JSON.parse(find(key).json),
    read: async (key, { start, end }) => find(key)?.blob.slice(start, end).stream(),
  };
}
