// Pages of a CSV file that has no index, such as one that a tool gave as bytes.

import type { ArtifactReference } from '../reference.js';
import { rowsOfFile } from './file-rows.js';
import { failureOf, type ArtifactPage, type ArtifactSource, type Bytes } from './source.js';

const MAX_LENGTH = 8 * 1024 * 1024;

interface Bounds {
  offset?: number;
  limit: number;
  /** The page ends with the row that takes it past this many characters. */
  maxLength?: number;
}

/** Reads a file from its start up to the end of the page, and no further. */
export async function pageOfFile(body: Bytes, bounds: Bounds): Promise<ArtifactPage> {
  const { offset = 0, limit, maxLength = MAX_LENGTH } = bounds;
  const rows: string[][] = [];
  let columns: string[] | undefined;
  let passed = 0;
  let length = 0;
  for await (const row of rowsOfFile(body)) {
    if (!columns) columns = row;
    else if (rows.length === limit || length > maxLength) return { columns, rows, offset };
    else if (passed++ >= offset) {
      rows.push(row);
      length += row.join().length;
    }
  }
  return { columns: columns ?? [], rows, totalRows: passed, offset };
}

/** A source that previews this table from its download, if the back end has no `preview` for it. */
export function withFilePages(source: ArtifactSource, artifact: ArtifactReference): ArtifactSource {
  const { sizeBytes, crc32, mediaType } = artifact;
  return {
    download: (id, request) => source.download(id, request),
    async preview(id, request) {
      try {
        return await source.preview(id, request);
      } catch (error) {
        if (request.signal?.aborted || !['gone', 'server'].includes(failureOf(error))) throw error;
        const { body } = await source.download(id, { signal: request.signal, sizeBytes, crc32, mediaType });
        return pageOfFile(body, request);
      }
    },
  };
}
