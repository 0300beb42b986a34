// What the file store needs of a disk: a reserve of free space, writes that outlast a power cut, and files that may be gone.

import { open, rm, statfs } from 'node:fs/promises';
import { dirname } from 'node:path';
import { storageFull } from '../../artifacts/store/limits.js';
import type { ArtifactContent } from '../../artifacts/store/store.js';

const RESERVE_BYTES = 1e9;
/** The reserve on a disk so small that `RESERVE_BYTES` would be much of it. */
const RESERVE_SHARE = 0.05;
const LOOK_EVERY_BYTES = 1024 * 1024;

type Chunks = ArtifactContent['chunks'];

/** The same chunks, which now throw once the disk of `folder` is down to its reserve. */
export async function* sparingReserve(chunks: Chunks, folder: string, minFreeBytes?: number): Chunks {
  let sinceLook = Infinity;
  for await (const chunk of chunks) {
    sinceLook += chunk.length;
    if (sinceLook >= LOOK_EVERY_BYTES) {
      await requireRoom(folder, chunk.length, minFreeBytes);
      sinceLook = 0;
    }
    yield chunk;
  }
}

async function requireRoom(folder: string, sizeBytes: number, minFreeBytes?: number): Promise<void> {
  const disk = await ifPresent(statfs(folder), 'ENOSYS');
  // Some network and FUSE file systems do not tell their size.
  if (!disk?.blocks) return;
  const reserve = minFreeBytes ?? Math.min(RESERVE_BYTES, disk.blocks * disk.bsize * RESERVE_SHARE);
  const free = disk.bavail * disk.bsize;
  if (free - sizeBytes < reserve) {
    throw storageFull(new Error(`${folder} has ${free} bytes free, and minFreeBytes is ${reserve}`));
  }
}

/** Puts on disk the names in `folder`, and its own name if `firstMade`, as `mkdir` returns it, says that it is new. */
export async function flushFolder(folder: string, firstMade?: string): Promise<void> {
  // Windows and some network file systems cannot flush a folder.
  const handle = await ifPresent(open(folder), 'EISDIR', 'EPERM', 'EACCES');
  if (handle) await ifPresent(handle.sync(), 'EINVAL', 'EPERM', 'ENOTSUP').finally(() => handle.close());
  if (firstMade && folder.length >= firstMade.length) await flushFolder(dirname(folder), firstMade);
}

export async function remove(...files: string[]): Promise<void> {
  for (const file of files) await rm(file, { force: true });
}

export async function ifPresent<T>(attempt: Promise<T>, ...alsoAbsent: string[]): Promise<T | undefined> {
  try {
    return await attempt;
  } catch (error) {
    if (['ENOENT', 'ENOTDIR', ...alsoAbsent].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}
