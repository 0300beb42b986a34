import { isCsvFailure } from '../artifacts/source/failures.js';
import { failureOf } from '../artifacts/source/source.js';
import { NotTableError, RowTooLargeError } from '../artifacts/store/reader.js';
import { ToolError } from './tool-error.js';

/** For a `catch`: makes sure that the model hears of the failures of a source that it can do something about. */
export function explainFailure(cause: unknown): never {
  if (failureOf(cause) === 'gone') throw new ToolError('No such artifact. It may have expired.', { cause });
  const isForModel =
    cause instanceof RowTooLargeError || cause instanceof NotTableError || isCsvFailure(failureOf(cause));
  throw isForModel ? new ToolError((cause as Error).message, { cause }) : cause;
}
