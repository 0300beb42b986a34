import { mkdir, open, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { ArtifactMetadata } from '../../artifacts/store/store.js';
import { webStream } from '../http/streams.js';
import { FOLDER, isOwnPath, META, PART, pathOf, pathToWrite } from './paths.js';
import {
  DAY_MS,
  isOlder,
  retentionMs,
  sweepAfterWrite,
  sweepEach,
  type RetentionOptions,
  type SweptStore,
} from './retention.js';

const OWNER_ONLY = 0o600;

export interface FileStoreOptions extends RetentionOptions {
  /** Created if missing. It may hold other files, which are never touched. */
  root: string;
}

/** Keeps artifacts as `{root}/{scope}/artifacts/{uuid}_{tool}_{timestamp}.csv`, each with a `.meta` file beside it. */
export function fileStore(options: FileStoreOptions): SweptStore {
  if (!options.root) throw new TypeError('root is required: the folder that holds the artifacts');
  const root = resolve(options.root);
  const retention = retentionMs(options);
  const tidy = sweepAfterWrite(sweep, options);

  // Metadata is written before its CSV file appears and removed after it goes. So a CSV file without any is never ours.
  async function sweepFile(path: string) {
    const file = join(root, path);
    if (isOwnPath(path, PART)) {
      const part = await ifPresent(stat(file));
      if (part && isOlder(part.mtime, DAY_MS)) await remove(file);
    } else if (isOwnPath(path, META)) {
      const csvFile = file.slice(0, -META.length);
      const csv = await ifPresent(stat(csvFile));
      const written = csv ?? (await ifPresent(stat(file)));
      // A download in progress holds the file open, and keeps its bytes.
      if (written && isOlder(written.mtime, csv ? retention : DAY_MS)) await remove(csvFile, file);
    }
  }

  async function* paths() {
    for (const scope of (await ifPresent(readdir(root))) ?? []) {
      // A folder that this process cannot list, such as `lost+found`, is not one that it made.
      const names = await ifPresent(readdir(join(root, scope, FOLDER)), 'EACCES');
      for (const name of names ?? []) yield `${scope}/${FOLDER}/${name}`;
    }
  }

  function sweep() {
    return sweepEach(paths(), sweepFile);
  }

  return {
    sweep,

    async write(key, { chunks, metadata, signal }) {
      const file = join(root, pathToWrite(key));
      try {
        await mkdir(dirname(file), { recursive: true });
        // Opened first, so that a source that fails at once cannot have the file appear after it was removed.
        const part = await open(file + PART, 'w', OWNER_ONLY);
        await pipeline(chunks, part.createWriteStream({ highWaterMark: 1024 * 1024 }));
        await writeFile(file + META, JSON.stringify(metadata()), { mode: OWNER_ONLY });
        signal?.throwIfAborted();
        await rename(file + PART, file);
      } catch (error) {
        await Promise.allSettled([remove(file + PART), remove(file + META)]);
        throw error;
      } finally {
        // After a failure too, or a full disk would stay full.
        await tidy();
      }
    },

    async metadata(key) {
      const path = pathOf(key);
      const csv = path && (await ifPresent(stat(join(root, path))));
      if (!csv || isOlder(csv.mtime, retention)) return undefined;
      const json = await ifPresent(readFile(join(root, path + META), 'utf8'));
      const metadata = json ? (JSON.parse(json) as ArtifactMetadata) : undefined;
      // The sizes differ after a power cut, or if another program edited the file.
      return metadata?.sizeBytes === csv.size ? metadata : undefined;
    },

    async read(key, { start, end }) {
      const path = pathOf(key);
      const file = path && (await ifPresent(open(join(root, path))));
      return file ? webStream(file.createReadStream({ start, end: end - 1, highWaterMark: 128 * 1024 })) : undefined;
    },
  };
}

async function remove(...files: string[]) {
  for (const file of files) await rm(file, { force: true });
}

async function ifPresent<T>(attempt: Promise<T>, ...alsoAbsent: string[]): Promise<T | undefined> {
  try {
    return await attempt;
  } catch (error) {
    if (['ENOENT', 'ENOTDIR', ...alsoAbsent].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}
