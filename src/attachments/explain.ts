import { describeServerProblem, isServerError } from '../agents/remote/describe-error.js';
import { TableImportError } from '../tables/import/choices.js';
import { attachmentStrings } from '../i18n/en/attachments.js';
import type { Locale, Translate } from '../i18n/locale.js';
import { answersTo, valuesOf } from './import-answers.js';
import { AttachmentError, Refusal, SheetError } from './refusal.js';

type T = Translate<typeof attachmentStrings>;

/** Puts whatever a reader threw into words that name the file. */
export function explain(cause: unknown, name: string, locale: Locale): AttachmentError {
  if (cause instanceof SheetError) return explainSheet(cause, name, locale);
  const t: T = (key, values) => locale.translate(attachmentStrings, key, { ...values, name });
  if (cause instanceof TableImportError) {
    const { problem } = cause;
    const answers = answersTo(problem, t, locale.lang);
    const message = t(`attachments.${problem.reason}`, valuesOf(problem));
    const question = answers && { label: t('attachments.choose'), answers };
    return new AttachmentError(message, { reason: problem.reason, question, cause });
  }
  const { reason, values } = cause instanceof Refusal ? cause : new Refusal('unreadable');
  const failure =
    cause instanceof Refusal && isServerError(cause.cause) ? describeServerProblem(cause.cause, locale) : '';
  const message = t(`attachments.${reason}`, {
    ...values,
    size: locale.size(values.bytes ?? 0),
    cause: failure,
  }).trim();
  return new AttachmentError(message, { reason, cause });
}

/** As for a CSV file, but the words name the sheet and the answers hold for it alone. */
function explainSheet(error: SheetError, fileName: string, locale: Locale): AttachmentError {
  const { index, name, answers: given } = error.sheet;
  const { message, reason, question } = explain(error.cause, `${fileName} (${name})`, locale);
  const answers = question?.answers.map((answer) => ({
    ...answer,
    choices: { sheets: { ...given, [index]: { ...given?.[index], ...answer.choices } } },
  }));
  return new AttachmentError(message, {
    reason,
    question: question && answers && { ...question, answers },
    cause: error,
  });
}
