import type { ColumnTypes } from '../../tables/types/column-type.js';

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
  /** Where `rows` really start: always 0 for a backend that cannot page, whatever was asked for. */
  offset: number;
}

export interface DownloadRequest {
  signal?: AbortSignal;
  /** The size in the reference, for a source that has no other way to know that the file has arrived whole. */
  sizeBytes?: number;
}

export interface ArtifactDownload {
  fileName?: string;
  sizeBytes?: number;
  /** The whole CSV file. It errors with an `ArtifactError` rather than end early. */
  body: ReadableStream<Uint8Array<ArrayBuffer>>;
}

/** Where the elements read artifacts. Both methods reject with an `ArtifactError`, or the signal's reason. */
export interface ArtifactSource {
  preview(id: string, request: PageRequest): Promise<ArtifactPage>;
  download(id: string, request?: DownloadRequest): Promise<ArtifactDownload>;
}

export type ArtifactFailure = 'signed-out' | 'gone' | 'network' | 'redirect' | 'incomplete' | 'server' | 'no-space';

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
