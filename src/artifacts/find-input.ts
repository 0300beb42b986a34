// Finds the artifacts that a query or a chart names. Each does so afresh, so a copy outlasts no right to read it.
import { isTable } from './media-type.js';
import type { TableInput } from './query-engine.js';
import { withFilePages } from './source/file-page.js';
import { failureOf, type ArtifactSource, type Bytes } from './source/source.js';
import { downloadWhole } from './source/whole-download.js';
import { NotTableError, StoredArtifact } from './store/reader.js';
import type { ArtifactStore } from './store/store.js';
import { unguardFormula } from '../tables/csv/formula-guard.js';
import type { SqlFile, TidyOptions } from '../tables/sql/tidy.js';
import { asSqlFile } from '../tables/sql/view.js';

const PREVIEW_ROWS = 20;

export interface Input {
  /** Together, they tell this reading of this artifact from any other. */
  origin: object;
  key: string;
  fileName?: string;
  truncated?: boolean;
  /** Where the store itself keeps the file. */
  path?: string;
  /** Set if DuckDB can read the file as it is. */
  table?: SqlFile;
  options: TidyOptions;
  /** `checkSize` may refuse the file, by throwing, before it is read. */
  download(checkSize?: (sizeBytes?: number) => void): Promise<Bytes>;
}

async function inStore(store: ArtifactStore, scope: string, id: string, signal: AbortSignal): Promise<Input> {
  const artifact = await StoredArtifact.open(store, { scope, id });
  const { fileName, mediaType, sizeBytes, table } = artifact.metadata;
  if (!isTable({ mediaType })) throw new NotTableError(mediaType);
  const { columns } = table ?? (await artifact.page(0, 0));
  const { columnTypes, delimiter, formulaGuard } = table ?? {};
  return {
    origin: store,
    key: JSON.stringify([scope, id]),
    fileName,
    truncated: table?.truncated,
    path: store.pathOf?.({ scope, id }),
    table: table && asSqlFile(table),
    options: { header: columns, columnTypes, delimiter, formulaGuard },
    async download(checkSize) {
      checkSize?.(sizeBytes);
      return artifact.bytes({ start: 0, end: sizeBytes }, signal);
    },
  };
}

async function inSource(source: ArtifactSource, { id, reference }: TableInput, signal: AbortSignal): Promise<Input> {
  const artifact = reference ?? { id, fileName: id };
  const download: Input['download'] = async (checkSize) => {
    const { body, sizeBytes, mediaType = '' } = await downloadWhole(source, artifact, signal);
    checkSize?.(sizeBytes);
    // Back ends send CSV as plain text, as bytes and as Excel's.
    if (/^$|csv|tab-separated|^text\/plain|octet-stream|ms-excel/i.test(mediaType)) return body;
    await body.cancel();
    throw new NotTableError(mediaType);
  };
  const page = await withFilePages(source, artifact).preview(id, { limit: PREVIEW_ROWS, signal });
  // Without a reference to say so, a file counts as guarded, unless its preview has what the guard would have become.
  const mayBeGuarded = page.formulaGuard ?? page.rows.flat().every((cell) => unguardFormula(cell) === cell);
  const options = {
    header: page.columns,
    columnTypes: page.columns.map((_, at) => reference?.columnTypes?.[at] ?? page.columnTypes?.[at] ?? null),
    delimiter: reference?.delimiter,
    formulaGuard: reference ? reference.formulaGuard : mayBeGuarded,
  };
  const truncated = reference?.truncated ?? page.truncated;
  return {
    origin: source,
    key: JSON.stringify([id, options]),
    fileName: reference?.fileName,
    truncated,
    options,
    download,
  };
}

/** Looks in the store first. */
export async function findInput(input: TableInput, signal: AbortSignal): Promise<Input> {
  const { store, scope = '', source, id } = input;
  try {
    if (store) return await inStore(store, scope, id, signal);
  } catch (error) {
    if (!source || failureOf(error) !== 'gone') throw error;
  }
  return inSource(source as ArtifactSource, input, signal);
}
