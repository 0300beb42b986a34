import type { Refusal } from '../../agents/remote/protocol.js';
import { HttpError } from '../http/error.js';

/** An error response that also gives the page a `reason` to translate. */
export class Refused extends HttpError {
  constructor(
    status: number,
    message: string,
    readonly detail: Omit<Refusal, 'error'> = {},
  ) {
    super(status, message, status === 503 ? { 'retry-after': '1' } : {});
  }

  override toResponse(): Response {
    return Response.json({ error: this.message, ...this.detail }, { status: this.status, headers: this.headers });
  }
}

export const unknownChat = (): HttpError => new HttpError(404, 'No such chat.');

export const unavailable = (message: string): Refused => new Refused(503, message, { reason: 'unavailable' });

export const shuttingDown = (): Refused => unavailable('This server is shutting down. Try again.');
