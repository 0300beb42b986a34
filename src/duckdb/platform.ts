import type { Bytes } from '../artifacts/source/source.js';
import type { Database } from '../tables/sql/select.js';
import type { SqlFile, TidyOptions } from '../tables/sql/tidy.js';

export interface OpenOptions<File> {
  files: readonly File[];
  maxMemoryBytes: number;
  /** Aborts when the query is over, however it ended. Whatever still runs is then stopped. */
  signal: AbortSignal;
}

/** All that differs between Node and a page. `File` is a copy of an artifact where DuckDB can read it. */
export interface Platform<File> {
  /** Waits until it is this scope's turn, and resolves to the function that ends the turn. */
  takeTurn(scope: string, signal: AbortSignal): Promise<() => void>;
  /** The file at a path that a store gave. */
  atPath?(path: string): File | undefined;
  save(body: Bytes, signal: AbortSignal): Promise<File>;
  tidy(file: File, options: TidyOptions, signal: AbortSignal): Promise<{ file: File; table: SqlFile }>;
  sizeOf(file: File): number;
  remove(file: File): void;
  /** A new database, and the paths at which it finds the files. */
  open(options: OpenOptions<File>): Promise<{ database: Database; paths: string[] }>;
}
