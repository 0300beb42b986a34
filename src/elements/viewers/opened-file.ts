import { Task, TaskStatus } from '@lit/task';
import { keyOf, type ArtifactReference } from '../../artifacts/reference.js';
import type { AgentElement } from '../base/element.js';
import type { FileLabel } from './kinds.js';
import { ViewerProblem } from './problem.js';
import { fetchBytes, readText, requireSize } from './read.js';

/** A file that is at hand, such as one that the model is still writing. */
export type ViewerContent = FileLabel & ({ text: string } | { blob: Blob });

/** How a file is wanted. */
export interface Need {
  file?: ArtifactReference | ViewerContent;
  /** The size in bytes above which it is refused. Without one, there is no use for its bytes. */
  limit?: number;
  /** The size up to which it is wanted as a string. */
  textLimit: number;
}

interface Opened {
  blob: Blob;
  body: string | Blob;
}

/** What tells one file from another. A text needs no reading, so its growth starts nothing. */
function identityOf(file: Need['file']): unknown {
  if (!file || 'text' in file) return undefined;
  return 'blob' in file ? file.blob : keyOf(file);
}

/** Gets the body of the file that an element wants, and drops the work when it wants another or goes away. */
export class OpenedFile {
  /** How much has arrived, from 0 to 1. */
  share = 0;
  readonly #host: AgentElement;
  readonly #need: () => Need;
  readonly #task: Task<readonly unknown[], Opened | undefined>;

  constructor(host: AgentElement, need: () => Need) {
    this.#host = host;
    this.#need = need;
    this.#task = new Task(host, {
      args: () => {
        const { file, limit, textLimit } = need();
        return [identityOf(file), limit, textLimit];
      },
      task: (_, { signal }) => this.#read(signal),
    });
    let wasCutShort = false;
    host.addController({
      hostDisconnected: () => {
        wasCutShort = this.#task.status === TaskStatus.PENDING;
        this.#task.abort();
      },
      hostConnected: () => wasCutShort && this.retry(),
    });
  }

  /** `undefined` while it loads, and after a failure. */
  get body(): string | Blob | undefined {
    const { file } = this.#need();
    if (file && 'text' in file) return file.text;
    return this.#task.status === TaskStatus.COMPLETE ? this.#task.value?.body : undefined;
  }

  /** The bytes that `body` was read from. */
  get blob(): Blob | undefined {
    return this.#task.value?.blob;
  }

  get error(): unknown {
    return this.#task.status === TaskStatus.ERROR ? this.#task.error : undefined;
  }

  retry(): void {
    void this.#task.run();
  }

  async #read(signal: AbortSignal): Promise<Opened | undefined> {
    const { file, limit, textLimit } = this.#need();
    this.share = 0;
    if (!file || 'text' in file) return undefined;
    if (limit === undefined) throw new ViewerProblem('unsupported');
    const blob =
      'blob' in file ? file.blob : await fetchBytes(file, this.#host.env, { signal, limit, onProgress: this.#report });
    requireSize(blob.size, limit);
    return { blob, body: blob.size <= textLimit ? await readText(blob) : blob };
  }

  readonly #report = (share: number) => {
    if (share - this.share < 0.01) return;
    this.share = share;
    this.#host.requestUpdate();
  };
}
