import type { ColumnTypes } from '../../tables/types/column-type.js';

export type Bytes = ReadableStream<Uint8Array<ArrayBuffer>>;

export interface PageRequest {
  limit: number;
  offset?: number;
  signal?: AbortSignal;
}

export interface ArtifactPage {
  columns: string[];
  columnTypes?: ColumnTypes;
  /** May hold fewer rows than were asked for, when they are large. */
  rows: string[][];
  totalRows?: number;
  /** As in the reference, for a tool that has only the id. */
  truncated?: boolean;
  formulaGuard?: boolean;
  /** Where `rows` really start: always 0 for a backend that cannot page, whatever was asked for. */
  offset: number;
}

export interface DownloadRequest {
  signal?: AbortSignal;
  /** The size and the checksum in the reference, which count for more than a `Content-Length`. */
  sizeBytes?: number;
  crc32?: string;
  /** The reference's, by which an HTML artifact is told from a login page. */
  mediaType?: string;
}

export interface ArtifactDownload {
  fileName?: string;
  mediaType?: string;
  sizeBytes?: number;
  /** The whole file. It errors with an `ArtifactError` rather than end early. */
  body: Bytes;
  /** The source itself holds `body` to the request's size and checksum, and gives up on a silent connection. */
  checked?: boolean;
}

/** Where the elements read artifacts. Both methods reject with an `ArtifactError`, or the signal's reason. */
export interface ArtifactSource {
  preview(id: string, request: PageRequest): Promise<ArtifactPage>;
  download(id: string, request?: DownloadRequest): Promise<ArtifactDownload>;
}

/** Why a CSV file that was stored as bytes has no rows to show. */
type CsvFailure = 'csv-encoding' | 'csv-header' | 'csv-rows';

export type ArtifactFailure =
  'signed-out' | 'gone' | 'network' | 'redirect' | 'incomplete' | 'altered' | 'server' | 'no-space' | CsvFailure;

export class ArtifactError extends Error {
  override readonly name = 'ArtifactError';

  constructor(
    readonly reason: ArtifactFailure,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** Why a source failed. It goes by name, since the error may come from another copy of the library. */
export const failureOf = (error: unknown): ArtifactFailure =>
  error instanceof Error && error.name === 'ArtifactError'
    ? (error as Error & { reason: ArtifactFailure }).reason
    : 'server';
