// Pages of a CSV file that has no index, such as one that a tool gave as bytes.

import { chunksOf } from '../../shared/streams.js';
import { CsvReader } from '../../tables/csv/reader.js';
import { NO_DELIMITER } from '../../tables/import/choices.js';
import { findDelimiter } from '../../tables/import/delimiter.js';
import type { ArtifactReference } from '../reference.js';
import { ArtifactError, failureOf, type ArtifactPage, type ArtifactSource, type Bytes } from './source.js';

const SAMPLE_LENGTH = 16_384;
const MAX_LENGTH = 8 * 1024 * 1024;

interface Bounds {
  offset?: number;
  limit: number;
  /** The page ends with the row that takes it past this many characters, and no longer row is read. */
  maxLength?: number;
}

/** Reads a file from its start up to the end of the page, and no further. */
export async function pageOfFile(body: Bytes, bounds: Bounds): Promise<ArtifactPage> {
  const { offset = 0, limit, maxLength = MAX_LENGTH } = bounds;
  const rows: string[][] = [];
  let columns: string[] | undefined;
  let passed = 0;
  let length = 0;
  for await (const batch of rowsOf(body, maxLength)) {
    for (const row of batch) {
      if (!columns) columns = row;
      else if (rows.length === limit || length > maxLength) return { columns, rows, offset };
      else if (columns.length === 1 || row.length > 1 || row[0] !== '') {
        if (passed++ < offset) continue;
        rows.push(row);
        length += row.join().length;
      }
    }
  }
  return { columns: columns ?? [], rows, totalRows: passed, offset };
}

async function* rowsOf(body: Bytes, maxRowLength: number): AsyncGenerator<string[][]> {
  let reader: CsvReader | undefined;
  let unread = '';
  for await (const text of chunksOf(body.pipeThrough(new TextDecoderStream()))) {
    unread += text;
    if (!reader && unread.length < SAMPLE_LENGTH) continue;
    reader ??= readerFor(unread);
    yield reader.read(unread).rows;
    unread = '';
    // The reader waits until its text has doubled before it looks for the row's end again.
    if (reader.unfinished.length > maxRowLength * 2) {
      throw new ArtifactError('server', 'A row is too large to preview. Download the file.');
    }
  }
  yield (reader ?? readerFor(unread)).read(unread, true).rows;
}

/** A comma, unless the text plainly has another delimiter. */
function readerFor(sample: string): CsvReader {
  try {
    const delimiter = findDelimiter(sample.slice(0, SAMPLE_LENGTH));
    return new CsvReader({ delimiter: delimiter === NO_DELIMITER ? ',' : delimiter });
  } catch {
    return new CsvReader({ delimiter: ',' });
  }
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
