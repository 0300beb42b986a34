import { Socket } from 'node:net';
import { Duplex } from 'node:stream';
import { MAX_CELL_LENGTH } from '../../tables/csv/cell-limit.js';
import { ToolError } from '../../tools/tool-error.js';

/** The packets at either end of a row also hold its neighbours, and TLS adds a little. */
const SLACK_BYTES = 256 * 1024;

const TOO_LARGE =
  `PostgreSQL sent a row or an error of more than ${MAX_CELL_LENGTH / 1e6} MB, which is the limit for a cell and ` +
  'for a row. Ask for rows in place of one large value, or for a part of it.';

/**
 * The connection that `pg` is given as its `stream` option. `pg` reads as fast as it can and holds each message whole,
 * so this adds a way to hold the database back, and fails on a message that is too large. TLS runs on top of it.
 */
export class MeteredSocket extends Duplex {
  bytesRead = 0;

  readonly #socket: Socket;
  #messageStart = 0;

  constructor(socket = new Socket()) {
    super({ allowHalfOpen: false });
    this.#socket = socket
      .on('connect', () => this.emit('connect'))
      .on('data', (chunk: Buffer) => this.#receive(chunk))
      .on('error', (error) => this.destroy(error))
      .on('close', () => this.push(null));
  }

  /** Tells the meter that all bytes so far made whole messages. */
  messageEnded(): void {
    this.#messageStart = this.bytesRead;
  }

  hold(): void {
    this.#socket.pause();
  }

  release(): void {
    this.#socket.resume();
  }

  connect(...address: Parameters<Socket['connect']>): void {
    this.#socket.connect(...address);
  }

  setNoDelay(enable: boolean): void {
    this.#socket.setNoDelay(enable);
  }

  setKeepAlive(enable: boolean, delayMs: number): void {
    this.#socket.setKeepAlive(enable, delayMs);
  }

  override _read(): void {
    // Bytes are pushed as they come, unless `hold` has been called.
  }

  override _write(chunk: Buffer, _encoding: string, done: (error?: Error | null) => void): void {
    this.#socket.write(chunk, done);
  }

  override _final(done: () => void): void {
    this.#socket.end();
    done();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.#socket.destroy();
    done(error);
  }

  #receive(chunk: Buffer): void {
    this.bytesRead += chunk.length;
    if (this.bytesRead - this.#messageStart > MAX_CELL_LENGTH + SLACK_BYTES) this.destroy(new ToolError(TOO_LARGE));
    else this.push(chunk);
  }
}
