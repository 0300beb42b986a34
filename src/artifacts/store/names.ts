import { asStored } from '../../tables/csv/writer.js';

const ID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}_[\w-]{1,64}_\d{8}T\d{6}Z$/;

export const isArtifactId = (text: string): boolean => ID.test(text);

/** Names a new artifact. Both names are safe in a path, whatever `tool` and `wanted` hold. */
export function nameArtifact(tool: string, wanted = ''): { id: string; fileName: string } {
  const timestamp = new Date().toISOString().replace(/[-:]|\.\d+/g, '');
  const label = `${tool.replace(/[^\w-]+/g, '_').slice(0, 64) || 'table'}_${timestamp}`;
  const stem = wanted
    .replace(/[/\\\p{Control}\p{Bidi_Control}]/gu, '_')
    .replace(/^[\s.]+|\.csv$/gi, '')
    .slice(0, 120);
  return { id: `${uuid()}_${label}`, fileName: `${asStored(stem) || label}.csv` };
}

/** When the write of the artifact with this id began. */
export const namedAt = (id: string): Date =>
  new Date(id.slice(-16).replace(/^(....)(..)(..)T(..)(..)/, '$1-$2-$3T$4:$5:'));

/** Version 4. Pages on plain http lack `crypto.randomUUID`. */
function uuid(): string {
  const random = crypto.getRandomValues(new Uint8Array(36));
  return 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, (digit, at: number) => {
    const value = (random[at] ?? 0) % 16;
    return (digit === 'x' ? value : 8 + (value % 4)).toString(16);
  });
}
