/** Proxies close a connection that stays silent, commonly after a minute. */
const HEARTBEAT_MS = 15_000;

const framesOf = (events: object): string =>
  Array.isArray(events) ? events.map(framesOf).join('') || ':\n\n' : `data: ${JSON.stringify(events)}\n\n`;

/**
 * Answers with server-sent events, each one line of JSON, taken no faster than the client reads them.
 * A list of events goes out in one write. The signal aborts when the client has gone or the events have ended.
 */
export function eventResponse(request: Request, produce: (signal: AbortSignal) => AsyncGenerator<object>): Response {
  const over = new AbortController();
  const encoder = new TextEncoder();
  const events = produce(over.signal);
  const end = () => over.abort();
  if (request.signal.aborted) end();
  request.signal.addEventListener('abort', end, { signal: over.signal });

  let cancelled = false;
  let heartbeat: NodeJS.Timeout | undefined;
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      heartbeat = setInterval(() => controller.enqueue(encoder.encode(':\n\n')), HEARTBEAT_MS);
      const next = await events.next().finally(() => clearInterval(heartbeat));
      if (cancelled) return;
      if (next.done) {
        controller.close();
        end();
      } else {
        controller.enqueue(encoder.encode(framesOf(next.value)));
      }
    },
    cancel() {
      cancelled = true;
      clearInterval(heartbeat);
      end();
    },
  });
  return new Response(body, {
    headers: {
      'content-type': 'text/event-stream',
      // These keep compression middleware and nginx from holding events back.
      'cache-control': 'private, no-store, no-transform',
      'x-accel-buffering': 'no',
    },
  });
}
