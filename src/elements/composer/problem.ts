import { guard } from 'lit/directives/guard.js';
import type { ServerError } from '../../agents/remote/server-error.js';
import type { SendError } from '../../chat/send-error.js';
import { editorStrings } from '../../i18n/en/editor.js';
import type { Locale } from '../../i18n/locale.js';

/** Errors are told apart by name, since they may come from another copy of the library. */
async function describe(problem: unknown, locale: Locale): Promise<string> {
  const { name, message = String(problem) } = problem as Partial<Error>;
  if (name === 'SendError') {
    const { reason, values } = problem as SendError;
    return locale.translate(editorStrings, `editor.${reason}`, values);
  }
  if (name === 'ServerError') {
    return import('../../agents/remote/describe-error.js').then(
      ({ describeServerProblem }) => describeServerProblem(problem as ServerError, locale),
      () => message,
    );
  }
  if (name !== 'StorageError') return message;
  return import('../base/storage-problem.js').then(
    ({ describeStorageProblem }) => describeStorageProblem(problem, locale),
    () => message,
  );
}

/** The text for a chat's `problem`. It fills in a node of its own, as `until` would weigh on the first render. */
export const problemText = (problem: unknown, locale: Locale): unknown =>
  guard([problem, locale], () => {
    const node = new Text();
    void describe(problem, locale).then((text) => (node.data = text));
    return node;
  });
