import { isArtifactId, isTableId } from '../../artifacts/store/names.js';
import type { ArtifactKey } from '../../artifacts/store/store.js';

/** Under a scope's folder. */
export const FOLDER = 'artifacts';
/** After the path of a file: its metadata, and its bytes while they are being written. */
export const META = '.meta';
export const PART = '.part';

const MAX_SCOPE_BYTES = 200;

/** A file keeps its own extension out of the store, where a program might act on it. */
const storedName = (id: string) => `${id}${isTableId(id) ? '.csv' : '.bin'}`;

/** The id of the artifact at a path, whatever follows its name. */
export const idOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1).replace(/\..*/s, '');

/** `{scope}/artifacts/{id}.csv` or `.bin`, or `undefined` if no artifact can have this key. */
export function pathOf({ scope, id }: ArtifactKey): string | undefined {
  const climbs = scope.split(/[/\\]/).includes('..');
  // `~` is escaped too, so no two scopes get the same name.
  const folder = scope.replace(/^\.|\.$|[^\p{L}\p{N}_@.-]/gu, (char) => `~${char.codePointAt(0)?.toString(16) ?? ''}~`);
  const fits = folder !== '' && Buffer.byteLength(folder) <= MAX_SCOPE_BYTES;
  return fits && !climbs && isArtifactId(id) ? `${folder}/${FOLDER}/${storedName(id)}` : undefined;
}

export function pathToWrite(key: ArtifactKey): string {
  const path = pathOf(key);
  if (path) return path;
  throw new RangeError(
    `A scope must fit in ${MAX_SCOPE_BYTES} bytes and have no ".." segment, and an id must be a store's own.`,
  );
}

/** The folder that holds a path's file, and every other of its scope. */
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/'));

/** Whether a path below the root is one that `pathOf` gives, followed by `suffix`. */
export function isOwnPath(path: string, suffix = ''): boolean {
  const [, folder, name = '', ...deeper] = path.split('/');
  const id = idOf(name);
  return folder === FOLDER && deeper.length === 0 && isArtifactId(id) && name === storedName(id) + suffix;
}
