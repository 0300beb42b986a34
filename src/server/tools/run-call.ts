import { ArtifactError } from '../../artifacts/source/source.js';
import { StoreLimitError } from '../../artifacts/store/limits.js';
import type { RemoteToolEvent } from '../../tools/remote-tools.js';
import { clipError, ToolError } from '../../tools/tool-error.js';
import type { ToolResult } from '../../tools/tool.js';

type Execute = (signal: AbortSignal, onUpdate: (partial: ToolResult) => void) => Promise<ToolResult>;

interface CallOptions {
  signal: AbortSignal;
  timeoutMs: number;
  onError: (error: unknown) => void;
}

/** A timer set for longer than this fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Through JSON early, so that a result which cannot be sent is reported like any other fault. */
const asSent = (result: ToolResult) => JSON.parse(JSON.stringify(result)) as ToolResult;

/** A tool for pi 1.x may return its failure. */
function withErrorClipped(result: ToolResult & { isError?: boolean }): ToolResult {
  if (!result.isError) return result;
  const content = result.content.map((part) => (part.type === 'text' ? { ...part, text: clipError(part.text) } : part));
  return { ...result, content };
}

/** The events of one call. A client that falls behind gets only the latest update, so nothing piles up. */
export async function* runCall(execute: Execute, options: CallOptions): AsyncGenerator<RemoteToolEvent> {
  const { signal, timeoutMs, onError } = options;
  if (signal.aborted) return;
  const call = new AbortController();
  const next: { update?: RemoteToolEvent; outcome?: RemoteToolEvent; wake?: () => void } = {};

  function end(outcome: RemoteToolEvent): void {
    next.outcome ??= outcome;
    clearTimeout(timer);
    call.abort();
    next.wake?.();
  }

  function fail(error: unknown): void {
    if (call.signal.aborted) return;
    const isForModel =
      error instanceof ToolError || (error instanceof ArtifactError && ['gone', 'no-space'].includes(error.reason));
    const message = isForModel ? clipError(error.message) : 'The tool failed. The cause is in the server’s log.';
    end({ type: 'error', message });
    if (!isForModel || (error instanceof StoreLimitError && error.limit === 'storage')) onError(error);
  }

  function update(result: ToolResult): void {
    try {
      next.update = { type: 'update', result: asSent(result) };
      next.wake?.();
    } catch (error) {
      fail(error);
    }
  }

  const timeOut = () => fail(new ToolError(`The call was cancelled at its time limit of ${timeoutMs / 1000} seconds.`));
  const timer = setTimeout(timeOut, Math.min(timeoutMs, LONGEST_TIMER_MS));
  signal.addEventListener('abort', () => fail(new ToolError('The call was cancelled.')), { signal: call.signal });
  Promise.resolve()
    .then(() => execute(call.signal, update))
    .then((result) => end({ type: 'result', result: asSent(withErrorClipped(result)) }))
    .catch(fail);

  while (!next.outcome) {
    const { update: latest } = next;
    next.update = undefined;
    if (latest) yield latest;
    else await new Promise<void>((resolve) => (next.wake = resolve));
  }
  yield next.outcome;
}
