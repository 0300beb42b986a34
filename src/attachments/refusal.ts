import type { ImportChoices, TableImportError } from '../tables/import/choices.js';
import type { attachmentStrings } from '../i18n/en/attachments.js';
import type { WorkbookChoices } from './documents/protocol.js';

type ReasonOf<Key> = Key extends `attachments.${infer Reason}` ? Reason : never;
export type RefusalReason = ReasonOf<keyof typeof attachmentStrings>;

export interface RefusalValues {
  limit?: number;
  bytes?: number;
  model?: string;
}

/** Why a reader will not take a file, not yet in words. */
export class Refusal extends Error {
  constructor(
    readonly reason: RefusalReason,
    readonly values: RefusalValues = {},
    options?: ErrorOptions,
  ) {
    super(reason, options);
  }
}

/** One sheet of a workbook raised a question. `answers` are those given so far, for all sheets. */
export class SheetError extends Error {
  constructor(
    readonly sheet: { index: number; name: string; answers: WorkbookChoices['sheets'] },
    override readonly cause: TableImportError,
  ) {
    super(cause.message);
  }
}

/** The ways to read a file that was ambiguous. */
export interface Question {
  label: string;
  /** The likeliest first. `sample` is some of the file as that answer would read it. */
  answers: { label: string; choices: ImportChoices & WorkbookChoices; sample?: string }[];
}

/** A file was refused. The message is in the chat's language and names the file. */
export class AttachmentError extends Error {
  override readonly name = 'AttachmentError';
  readonly reason: RefusalReason;
  readonly question?: Question;

  constructor(message: string, options: { reason: RefusalReason; question?: Question; cause: unknown }) {
    super(message, options);
    this.reason = options.reason;
    this.question = options.question;
  }
}

export function requireSize(file: Blob, bytes: number): void {
  if (file.size > bytes) throw new Refusal('too-large', { bytes });
}

/** Tells a reader that could not be fetched from a file that could not be read. */
export const loadReader = <Module>(loading: Promise<Module>): Promise<Module> =>
  loading.catch((cause: unknown) => {
    throw new Refusal('no-reader', {}, { cause });
  });
