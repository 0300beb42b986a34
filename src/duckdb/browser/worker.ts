import { serve } from '../../shared/worker/serve.js';
import { ExplorerError } from '../../tables/engine/protocol.js';
import { tidy, type TidyOptions } from '../../tables/sql/tidy.js';

const PART_BYTES = 8e6;

const api = {
  async tidy(file: Blob, options: TidyOptions) {
    // As blobs, which the browser may move to disk.
    const parts: Blob[] = [];
    let pending: Uint8Array<ArrayBuffer>[] = [];
    let pendingBytes = 0;
    const write = (bytes: Uint8Array<ArrayBuffer>) => {
      pending.push(bytes);
      pendingBytes += bytes.length;
      if (pendingBytes < PART_BYTES) return;
      parts.push(new Blob(pending));
      [pending, pendingBytes] = [[], 0];
    };
    const table = await tidy(() => file.stream(), options, write);
    return { file: new Blob([...parts, ...pending]), table };
  },
};

export type Tidier = typeof api;

serve(api, ExplorerError);
