import type { Presence } from './presence.js';

const ANSWER_WITHIN_MS = 750;
const WATCH_INTERVAL_MS = 1000;

interface RollMessage {
  type: 'ask' | 'here';
  name: string;
}

/** Presence for a page on plain http, which has no Web Locks: it asks the other tabs, and takes silence for a no. */
export class RollCall implements Presence {
  readonly #channelName: string;
  readonly #own = new Set<string>();
  readonly #watched = new Map<string, ReturnType<typeof setTimeout>>();
  /** Open while there is something to answer for. */
  #answering?: BroadcastChannel;

  constructor(database: string) {
    this.#channelName = `agent-interface-presence:${database}`;
  }

  set(name: string, present: boolean): void {
    if (present) this.#own.add(name);
    else this.#own.delete(name);
    if (this.#own.size > 0) {
      this.#answering ??= this.#answerCalls();
    } else {
      this.#answering?.close();
      this.#answering = undefined;
    }
  }

  async has(name: string): Promise<boolean> {
    if (this.#own.has(name)) return true;
    const channel = new BroadcastChannel(this.#channelName);
    const answered = await new Promise<boolean>((resolve) => {
      channel.onmessage = ({ data }: MessageEvent<RollMessage>) => {
        if (data.type === 'here' && data.name === name) resolve(true);
      };
      channel.postMessage({ type: 'ask', name } satisfies RollMessage);
      setTimeout(resolve, ANSWER_WITHIN_MS, false);
    });
    channel.close();
    return answered;
  }

  watch(name: string, gone: () => void): void {
    if (this.#own.has(name) || this.#watched.has(name)) return;
    const check = async () => {
      const present = await this.has(name);
      const stillWatched = this.#watched.delete(name);
      if (stillWatched && present) this.watch(name, gone);
      else if (stillWatched) gone();
    };
    const timer = setTimeout(() => void check(), WATCH_INTERVAL_MS);
    this.#watched.set(name, timer);
  }

  close(): void {
    for (const name of this.#own) this.set(name, false);
    for (const timer of this.#watched.values()) clearTimeout(timer);
    this.#watched.clear();
  }

  #answerCalls(): BroadcastChannel {
    const channel = new BroadcastChannel(this.#channelName);
    channel.onmessage = ({ data: { type, name } }: MessageEvent<RollMessage>) => {
      if (type === 'ask' && this.#own.has(name)) channel.postMessage({ type: 'here', name } satisfies RollMessage);
    };
    return channel;
  }
}
