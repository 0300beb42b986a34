// The rows of a CSV file as people save them, read from its start by the rules for attached files.

import { chunksOf } from '../../shared/streams.js';
import { HEAD } from '../../tables/engine/find-table.js';
import { NO_DELIMITER, TableImportError, type ImportProblem, type SourceRow } from '../../tables/import/choices.js';
import { findDelimiter } from '../../tables/import/delimiter.js';
import { findHeaderRow, isPadded, SAMPLE_ROWS } from '../../tables/import/header.js';
import { extentOf, readRows } from '../../tables/import/rows.js';
import { ArtifactError, type Bytes } from './source.js';

/** The column names, and then each row with as many cells. Throws where it would have to guess. */
export async function* rowsOfFile(body: Bytes): AsyncGenerator<string[], void> {
  try {
    let header: SourceRow | undefined;
    for await (const rows of sourceRows(body)) {
      if (!header) yield (header = headerOf(rows)).cells.map((name) => name.trim());
      for (const row of rows) if (row.number > header.number) yield fit(row, header.cells);
    }
  } catch (error) {
    throw error instanceof TableImportError ? explain(error.problem) : error;
  }
}

/** In batches, of which the first is long enough to find the header in. None if the file is blank. */
async function* sourceRows(body: Bytes): AsyncGenerator<SourceRow[], void> {
  const pieces = textOf(body);
  try {
    const { value: start = '' } = await pieces.next();
    const found = findDelimiter(start.slice(0, HEAD.length));
    async function* all() {
      yield start;
      yield* pieces;
    }
    let sample: SourceRow[] | undefined = [];
    for await (const rows of readRows(all(), { delimiter: found === NO_DELIMITER ? ',' : found })) {
      if (!sample) yield rows;
      else if ((sample = sample.concat(rows)).length >= SAMPLE_ROWS) {
        yield sample;
        sample = undefined;
      }
    }
    if (sample?.length) yield sample;
  } finally {
    await pieces.return(undefined);
  }
}

/** In pieces, of which the first is long enough to find the delimiter in. */
async function* textOf(body: Bytes): AsyncGenerator<string, undefined> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  const decode = (bytes?: Uint8Array) => {
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch (cause) {
      throw new ArtifactError('csv-encoding', 'The file is not UTF-8 text.', { cause });
    }
  };
  let text = '';
  for await (const bytes of chunksOf(body)) {
    text += decode(bytes);
    if (text.length < HEAD.length) continue;
    yield text;
    text = '';
  }
  yield text + decode();
}

function headerOf(rows: SourceRow[]): SourceRow {
  // UTF-16 can pass for UTF-8, with a NUL beside each letter.
  if (rows[0]?.cells.join().includes('\0')) throw new ArtifactError('csv-encoding', 'The file is not UTF-8 text.');
  const sample = rows.slice(0, SAMPLE_ROWS);
  const headerRow = findHeaderRow(sample);
  // The explorer looks no further down for these names.
  const header = sample.find(({ number }) => number === headerRow && number < HEAD.lines);
  if (!header) throw new TableImportError({ reason: 'header', candidates: [] });
  return header;
}

function fit({ number, cells }: SourceRow, header: string[]): string[] {
  const extent = extentOf(cells);
  if (extent > header.length) {
    throw new TableImportError({ reason: 'long-row', row: number, cells: extent, columns: header.length });
  }
  const fitted = header.map((_, column) => cells[column] ?? '');
  return isPadded(header) ? fitted.map((cell) => cell.trim()) : fitted;
}

function explain(problem: ImportProblem): ArtifactError {
  switch (problem.reason) {
    case 'long-row':
      return new ArtifactError('csv-rows', `Row ${problem.row} of the file has more cells than the header.`);
    case 'quotes':
      return new ArtifactError('csv-rows', `Row ${problem.row} of the file has a broken quotation mark.`);
    case 'delimiter':
      return new ArtifactError('csv-rows', 'More than one delimiter fits the rows of the file.');
    case 'huge-row':
      return new ArtifactError('server', 'A row is too large to preview. Download the file.');
    default:
      return new ArtifactError('csv-header', 'It is unclear which row of the file holds the column names.');
  }
}
