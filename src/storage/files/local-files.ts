import { ArtifactError, type ArtifactSource } from '../../artifacts/source/source.js';
import { storeSource } from '../../artifacts/store/reader.js';
import type {
  ArtifactContent,
  ArtifactKey,
  ArtifactMetadata,
  ArtifactStore,
  ByteRange,
} from '../../artifacts/store/store.js';
import type { Database } from '../database.js';
import { deleteFile } from './file-lifetime.js';

/** Chunks of about 64 kB go in and out this many to a transaction. */
const BATCH = 16;

type Chunk = Uint8Array<ArrayBuffer>;

const gone = () => new ArtifactError('gone', 'The file was deleted while it was in use.');

/** Artifacts in IndexedDB. A chunk's key is where it ends, so the first key past an offset is the chunk that holds it. */
export class LocalFiles implements ArtifactStore {
  readonly local = true;
  readonly #database: Database;
  readonly #afterWrite: () => void;

  constructor(database: Database, afterWrite: () => void) {
    this.#database = database;
    this.#afterWrite = afterWrite;
  }

  async write({ scope, id }: ArtifactKey, { chunks, metadata }: ArtifactContent): Promise<void> {
    const file = { id, scope, createdAt: Date.now() };
    // Without metadata it is not visible yet, but the sweep can find it should this tab close.
    await this.#database.write(['files'], (tx) => tx.objectStore('files').add(file));
    let batch: { end: number; chunk: Chunk }[] = [];
    const store = (finished?: ArtifactMetadata) =>
      this.#database.write(['files', 'chunks'], async (tx) => {
        if (!(await tx.objectStore('files').count(id))) throw gone();
        const puts = batch.map(async ({ end, chunk }) => tx.objectStore('chunks').put(chunk, [id, end]));
        batch = [];
        await Promise.all([...puts, finished && tx.objectStore('files').put({ ...file, metadata: finished })]);
      });

    try {
      let end = 0;
      for await (const chunk of chunks) {
        // A view would be stored with the whole of its buffer.
        if (chunk.length > 0) batch.push({ end: (end += chunk.length), chunk: chunk.slice() });
        if (batch.length === BATCH) await store();
      }
      await store(metadata());
    } catch (error) {
      await this.delete(id).catch(() => undefined);
      throw error;
    }
    this.#afterWrite();
  }

  async metadata({ scope, id }: ArtifactKey): Promise<ArtifactMetadata | undefined> {
    const file = await this.#file(id);
    return file?.scope === scope ? file.metadata : undefined;
  }

  async read(key: ArtifactKey, { start, end }: ByteRange): Promise<ReadableStream<Chunk> | undefined> {
    if (!(await this.metadata(key))) return undefined;
    let position = start;
    return new ReadableStream({
      pull: async (controller) => {
        const rest = IDBKeyRange.bound([key.id, position], [key.id, Infinity], true);
        const count = Math.min(BATCH, Math.ceil((end - position) / 65_536) + 1);
        const [ends, chunks] = await this.#database.read(['chunks'], (tx) =>
          Promise.all([tx.objectStore('chunks').getAllKeys(rest, 1), tx.objectStore('chunks').getAll(rest, count)]),
        );
        if (!ends[0] || !chunks[0]) throw gone();
        let chunkStart = ends[0][1] - chunks[0].length;
        for (const chunk of chunks) {
          // Measured first, because a consumer may transfer the buffer.
          const chunkEnd = chunkStart + chunk.length;
          controller.enqueue(chunk.subarray(position - chunkStart, end - chunkStart));
          position = chunkStart = chunkEnd;
          if (position >= end) {
            controller.close();
            return;
          }
        }
      },
    });
  }

  /** Finds a file by its id, whatever its scope: the whole database is one user's. */
  async find(id: string): Promise<{ key: ArtifactKey; metadata: ArtifactMetadata } | undefined> {
    const file = await this.#file(id);
    return file?.metadata && { key: { scope: file.scope, id }, metadata: file.metadata };
  }

  async delete(id: string): Promise<void> {
    await this.#database.write(['files', 'chunks'], (tx) => deleteFile(tx, id));
  }

  /** Reads files as `find` finds them. */
  source(): ArtifactSource {
    const sourceOf = async (id: string) => {
      const file = await this.#file(id).catch((cause: unknown) => {
        throw new ArtifactError('server', 'The browser’s storage could not be read.', { cause });
      });
      return storeSource(this, file?.scope ?? '');
    };
    return {
      preview: async (id, request) => (await sourceOf(id)).preview(id, request),
      download: async (id, options) => (await sourceOf(id)).download(id, options),
    };
  }

  #file(id: string) {
    return this.#database.read(['files'], (tx) => tx.objectStore('files').get(id));
  }
}
