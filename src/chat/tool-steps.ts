import type { Approvals } from './approvals.js';
import { toolCallsOf, type ToolCall, type ToolOutput } from './messages.js';
import type { Row } from './transcript.js';

export type ToolStatus = 'preparing' | 'waiting' | 'approval' | 'running' | 'done' | 'failed' | 'interrupted';

/** A tool call as the timeline shows it. */
export interface ToolStep {
  call: ToolCall;
  status: ToolStatus;
  /** The result or, while the tool runs, its latest partial output. */
  output?: ToolOutput;
}

export interface ToolEvent {
  type: 'tool_execution_update' | 'tool_execution_end';
  toolCallId: string;
  partialResult?: ToolOutput;
  result?: ToolOutput;
  isError?: boolean;
}

/** Remembers partial output and early results, which pi reports only in events. */
export class ToolSteps {
  #row?: Row;
  readonly #events = new Map<string, ToolEvent>();

  record(row: Row | undefined, event: ToolEvent): void {
    if (row !== this.#row) this.#events.clear();
    this.#row = row;
    if (this.#events.get(event.toolCallId)?.type !== 'tool_execution_end') {
      // A tool may report the same object again with new content.
      this.#events.set(event.toolCallId, {
        ...event,
        partialResult: event.partialResult && { ...event.partialResult },
      });
    }
  }

  /** `live` is given for the row whose tools are running. */
  of(row: Row, live?: { approvals: Approvals; started: ReadonlySet<string> }): ToolStep[] {
    const calls = toolCallsOf(row.message);
    const uses = new Map<string, number>();
    for (const { id } of calls) uses.set(id, (uses.get(id) ?? 0) + 1);

    const held = live && live.approvals.pendingTools.length > 0;

    return calls.map((call, position): ToolStep => {
      const result = row.results[position];
      if (result) return { call, status: result.isError ? 'failed' : 'done', output: result };
      if (row.streaming) return { call, status: 'preparing' };
      if (!live) return { call, status: 'interrupted' };
      if (live.approvals.isPending(position)) return { call, status: 'approval' };
      // An event cannot be told to belong to one of two calls that share an id.
      const event = row === this.#row && uses.get(call.id) === 1 ? this.#events.get(call.id) : undefined;
      if (event?.type === 'tool_execution_end')
        return { call, status: event.isError ? 'failed' : 'done', output: event.result };
      return { call, status: live.started.has(call.id) && !held ? 'running' : 'waiting', output: event?.partialResult };
    });
  }
}
