import type { Chat } from '../../chat/chat.js';
import type { Attachment } from '../../chat/draft.js';
import type { ImportChoices } from '../../tables/import/choices.js';
import type { AttachmentError } from '../../attachments/refusal.js';
import { readContextOf, type Environment } from '../base/environment.js';

/** A file that is being read, or that was refused. */
export interface IncomingFile {
  readonly file: File;
  readonly choices: ImportChoices;
  readonly cancel: AbortController;
  /** From 0 to 1, for files that take long enough to tell. */
  progress?: number;
  error?: Error & Pick<AttachmentError, 'question'>;
}

/** The files on their way into one chat's draft. They are read in turn, which keeps their order and bounds memory. */
export class Intake {
  files: readonly IncomingFile[] = [];
  readonly #chat: Chat;
  readonly #changed: () => void;
  #lastRead: Promise<unknown> = Promise.resolve();

  constructor(chat: Chat, changed: () => void) {
    this.#chat = chat;
    this.#changed = changed;
  }

  add(file: File, env: Environment, choices: ImportChoices = {}): void {
    const incoming = { file, choices, cancel: new AbortController() };
    this.#show([...this.files, incoming]);
    this.#lastRead = this.#lastRead.then(() => this.#read(incoming, env));
  }

  remove(...files: IncomingFile[]): void {
    for (const { cancel } of files) cancel.abort();
    this.#show(this.files.filter((incoming) => !files.includes(incoming)));
  }

  /** A file that only needs an answer stays, for the next message. */
  clearRefusals(): void {
    this.remove(...this.files.filter(({ error }) => error && !error.question));
  }

  /** Reading goes on when the chat is swapped away, unless its draft is dropped. */
  leave(): void {
    if (!this.#chat.outbox.keepsDraft) this.remove(...this.files);
  }

  /** Waits for every file that is being read. Resolves to false if one of them was refused. */
  async finish(): Promise<boolean> {
    for (let reading; (reading = this.files.filter(({ error }) => !error)).length > 0;) {
      await this.#lastRead;
      if (reading.some(({ error }) => error)) return false;
    }
    return true;
  }

  async #read(incoming: IncomingFile, env: Environment): Promise<void> {
    const { signal } = incoming.cancel;
    const onProgress = (progress: number) => this.#update(incoming, { progress });
    try {
      const { readAttachment } = await import('../../attachments/read.js');
      const position = this.#chat.outbox.draft.attachments.length;
      const options = { ...incoming.choices, position, signal, onProgress };
      const attachments = await readAttachment(incoming.file, readContextOf(env), options);
      if (!signal.aborted) this.#attach(attachments);
      this.#show(this.files.filter((other) => other !== incoming));
    } catch (error) {
      this.#update(incoming, { error: error as Error });
    }
  }

  #attach(attachments: Attachment[]): void {
    const { outbox } = this.#chat;
    outbox.draft = { ...outbox.draft, attachments: [...outbox.draft.attachments, ...attachments] };
  }

  #update(incoming: IncomingFile, change: Partial<IncomingFile>): void {
    Object.assign(incoming, change);
    this.#show([...this.files]);
  }

  #show(files: readonly IncomingFile[]): void {
    this.files = files;
    this.#changed();
  }
}
