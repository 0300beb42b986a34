import { asStored } from '../../tables/csv/writer.js';
import { extensionOf } from '../extensions.js';

const ID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}_[\w-]{1,64}_\d{8}T\d{6}Z$/;
const MAX_STEM_LENGTH = 120;

/** A store has only the id to find a file by. So the version digit of its UUID says what kind of file it names. */
const UUID_VERSIONS = { table: '4', file: '8' };
const VERSION_AT = 14;

interface Names {
  id: string;
  fileName: string;
}

export const isArtifactId = (text: string): boolean => ID.test(text);

export const isTableId = (id: string): boolean => id[VERSION_AT] !== UUID_VERSIONS.file;

/** Names a new table. Both names are safe in a path, whatever `tool` and `wanted` hold. */
export function nameArtifact(tool: string, wanted = ''): Names {
  const label = labelOf(tool || 'table');
  const stem = safeStem(wanted.replace(/\.csv$/i, ''));
  return { id: `${uuid(UUID_VERSIONS.table)}_${label}`, fileName: `${stem || label}.csv` };
}

/** Names a new file of any kind. A long name is shortened ahead of its extension. */
export function nameFile(tool: string, wanted: string): Names {
  const label = labelOf(tool || 'file');
  const extension = extensionOf(wanted);
  const stemLength = extension ? wanted.length - extension.length - 1 : wanted.length;
  const stem = safeStem(wanted.slice(0, stemLength));
  return { id: `${uuid(UUID_VERSIONS.file)}_${label}`, fileName: (stem || label) + wanted.slice(stemLength) };
}

/** When the write of the artifact with this id began. */
export const namedAt = (id: string): Date =>
  new Date(id.slice(-16).replace(/^(....)(..)(..)T(..)(..)/, '$1-$2-$3T$4:$5:'));

function labelOf(tool: string): string {
  const timestamp = new Date().toISOString().replace(/[-:]|\.\d+/g, '');
  return `${tool.replace(/[^\w-]+/g, '_').slice(0, 64)}_${timestamp}`;
}

function safeStem(wanted: string): string {
  const plain = wanted.replace(/[/\\\p{Control}\p{Bidi_Control}]/gu, '_').replace(/^[\s.]+/, '');
  return asStored(plain.slice(0, MAX_STEM_LENGTH));
}

/** Pages on plain http lack `crypto.randomUUID`. */
function uuid(version: string): string {
  const random = crypto.getRandomValues(new Uint8Array(36));
  return `xxxxxxxx-xxxx-${version}xxx-yxxx-xxxxxxxxxxxx`.replace(/[xy]/g, (digit, at: number) => {
    const value = (random[at] ?? 0) % 16;
    return (digit === 'x' ? value : 8 + (value % 4)).toString(16);
  });
}
