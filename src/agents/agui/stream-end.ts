import { isRecord } from '../../shared/checks.js';
import { brokeOff } from '../../shared/request.js';
import type { AguiEvent } from './protocol.js';

/** How long a stream that stays open after a finished run is given to begin another. */
const LINGER_MS = 1000;

const BEGINS_MORE = /^(RUN_STARTED|TEXT_MESSAGE_|REASONING_|TOOL_CALL_(START|CHUNK))/;

interface Listener {
  read(event: AguiEvent): void;
  /** Whether the server has calls of its own under way. */
  isBusy(): boolean;
}

/**
 * Reads a stream, and resolves to the event that ends its last run. One stream may hold several: some servers finish
 * a run for each call of the model, and run their tools in between. Stop takes effect at once, even if the source
 * ignores its signal.
 */
export async function readToEnd(
  open: (signal: AbortSignal) => AsyncIterable<AguiEvent> | Promise<AsyncIterable<AguiEvent>>,
  listener: Listener,
  stop: AbortSignal,
): Promise<AguiEvent> {
  const request = new AbortController();
  const hangUp = () => request.abort();
  let ending: AguiEvent | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  async function readAll(): Promise<void> {
    for await (const event of await open(request.signal)) {
      if (request.signal.aborted) return;
      if (!isRecord(event) || typeof event.type !== 'string') continue;
      clearTimeout(timer);
      const before = ending;
      ending = undefined;
      listener.read(event);
      if (event.type === 'RUN_FINISHED' || event.type === 'RUN_ERROR') ending = event;
      else if (before && !BEGINS_MORE.test(event.type)) ending = before;
      if (event.type === 'RUN_ERROR') return;
      if (ending && !isWaitedFor(ending)) timer = setTimeout(hangUp, LINGER_MS);
    }
  }
  const isWaitedFor = ({ outcome }: AguiEvent) =>
    listener.isBusy() && !(isRecord(outcome) && outcome.type !== 'success');

  stop.throwIfAborted();
  stop.addEventListener('abort', hangUp);
  try {
    await Promise.race([readAll(), new Promise((resolve) => request.signal.addEventListener('abort', resolve))]);
  } catch (error) {
    // What follows a whole run does not spoil it, such as the `[DONE]` that some servers send.
    if (!ending || isWaitedFor(ending)) throw error;
  } finally {
    clearTimeout(timer);
    stop.removeEventListener('abort', hangUp);
    hangUp();
  }
  stop.throwIfAborted();
  if (!ending) throw brokeOff();
  return ending;
}
