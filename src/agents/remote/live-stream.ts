import { createParser } from 'eventsource-parser';
import { chunksOf } from '../../shared/streams.js';

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 5000;
/** The server writes at least every 15 seconds. A connection can die without a sign, as when a phone sleeps. */
const SILENCE_MS = 25_000;
const SILENCE_CHECK_MS = 2500;

export interface StreamReader<Event> {
  connect(signal: AbortSignal): Promise<Response>;
  /** May throw, to have the stream start again. */
  read(event: Event): void;
  /** A connection has failed or ended, and another will be tried. */
  dropped?(error: unknown): void;
  /** Browsers allow only six HTTP/1 connections to a host, so a hidden tab gives up its own unless this is true. */
  isNeededUnseen?(): boolean;
}

/** Reads server-sent events for as long as anyone holds it, and connects again whenever that ends. */
export class LiveStream<Event> {
  readonly #reader: StreamReader<Event>;
  #holds = 0;
  #watching?: AbortController;
  /** Of the current connection, or of the pause after it. */
  #attempt?: AbortController;
  #connection?: AbortController;
  #isPausing = false;
  #isClosed = false;
  #failures = 0;

  constructor(reader: StreamReader<Event>) {
    this.#reader = reader;
  }

  /** Keeps the stream going until the returned function is called, which must be done once. */
  hold(): () => void {
    if (this.#holds++ === 0) this.#watchPage();
    this.review();
    return () => {
      if (--this.#holds === 0) this.#watching?.abort();
      // A view that moves lets go and takes hold again at once.
      queueMicrotask(() => this.review());
    };
  }

  /** Connects or disconnects, as is needed now. */
  review(): void {
    const isHidden = typeof document !== 'undefined' && document.hidden;
    const isWanted = this.#holds > 0 && !this.#isClosed && (!isHidden || this.#reader.isNeededUnseen?.());
    if (!isWanted) this.#disconnect();
    else if (!this.#attempt) void this.#connect();
  }

  /** Cuts a pause short, for when there is reason to think that the server can be reached. */
  hurry(): void {
    if (this.#isPausing) this.#disconnect();
    this.review();
  }

  /** To be called once a connection has proved useful, so that the next pause is short again. */
  noteProgress(): void {
    this.#failures = 0;
  }

  /** Ends it for good. */
  close(): void {
    this.#isClosed = true;
    this.#disconnect();
  }

  #watchPage(): void {
    if (typeof document === 'undefined') return;
    const { signal } = (this.#watching = new AbortController());
    document.addEventListener('visibilitychange', () => this.hurry(), { signal });
    addEventListener('online', () => this.hurry(), { signal });
    addEventListener('offline', () => this.#connection?.abort(), { signal });
  }

  #disconnect(): void {
    this.#attempt?.abort();
    this.#connection?.abort();
    this.#attempt = undefined;
    this.#isPausing = false;
  }

  async #connect(): Promise<void> {
    const { signal } = (this.#attempt = new AbortController());
    const error = await this.#listen().catch((failure: unknown) => failure);
    if (signal.aborted) return;
    // Spread out, so that the pages of a node that has died do not all return at the same moment.
    const pause = Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    const timer = setTimeout(() => this.hurry(), pause);
    signal.addEventListener('abort', () => clearTimeout(timer));
    this.#isPausing = true;
    this.#reader.dropped?.(error);
  }

  async #listen(): Promise<void> {
    const connection = (this.#connection = new AbortController());
    // By the clock, which goes on while a device sleeps, as timers do not.
    let heardAt = Date.now();
    const watchdog = setInterval(() => Date.now() - heardAt > SILENCE_MS && connection.abort(), SILENCE_CHECK_MS);
    const decoder = new TextDecoder();
    const parser = createParser({
      onEvent: ({ data }) => {
        if (!connection.signal.aborted) this.#reader.read(JSON.parse(data) as Event);
      },
    });
    const read = async () => {
      const { body } = await this.#reader.connect(connection.signal);
      for await (const chunk of body ? chunksOf(body) : []) {
        heardAt = Date.now();
        parser.feed(decoder.decode(chunk, { stream: true }));
      }
    };
    // Not all that is awaited ends on the signal: the host's `headers` function does not get it.
    const aborted = new Promise((resolve) => connection.signal.addEventListener('abort', resolve));
    try {
      await Promise.race([read(), aborted]);
    } finally {
      clearInterval(watchdog);
      connection.abort();
    }
  }
}
