// What is inside the metadata that a store keeps. Only the writers and the reader look.

import type { TableLayout } from '../../tables/csv/layout.js';
import { CSV } from '../media-type.js';
import { ArtifactError } from '../source/source.js';
import type { ArtifactMetadata } from './store.js';

export interface FileMetadata extends ArtifactMetadata {
  version: 2;
  mediaType: string;
  /** Of a file that `TableWriter` wrote. */
  table?: Omit<TableLayout, 'sizeBytes'>;
}

/** Every file was a table, and its layout stood among the other fields. */
type Version1 = ArtifactMetadata & TableLayout;

/** Stored metadata of any known version, in today's form. */
export function readMetadata(stored: ArtifactMetadata): FileMetadata {
  if (stored.version === 2) return stored as FileMetadata;
  if (stored.version !== 1) {
    throw new ArtifactError('server', `This release cannot read artifact format ${stored.version}.`);
  }
  const { scope, fileName, sizeBytes, crc32, ...table } = stored as Version1;
  return { version: 2, scope, fileName, mediaType: CSV, sizeBytes, crc32, table };
}
