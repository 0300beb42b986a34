import type { ArtifactFailure } from './source.js';

/** Whether the cause is in the text of a CSV file. */
export const isCsvFailure = (reason: ArtifactFailure): boolean => reason.startsWith('csv-');

/** Whether another try would end the same way. */
export const isLasting = (reason: ArtifactFailure): boolean => reason === 'gone' || isCsvFailure(reason);
