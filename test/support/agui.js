// AG-UI events, and a back end that plays them from a script.
import { aguiSession } from '../../src/remote/index.ts';

export const started = { type: 'RUN_STARTED', threadId: 't', runId: 'r' };
export const finished = (fields) => ({ type: 'RUN_FINISHED', threadId: 't', runId: 'r', ...fields });
export const interrupted = (...interrupts) => finished({ outcome: { type: 'interrupt', interrupts } });
export const snapshot = (...messages) => ({ type: 'MESSAGES_SNAPSHOT', messages });

export const says = (messageId, delta, fields) => [
  { type: 'TEXT_MESSAGE_START', messageId, role: 'assistant', ...fields },
  { type: 'TEXT_MESSAGE_CONTENT', messageId, delta, ...fields },
  { type: 'TEXT_MESSAGE_END', messageId, ...fields },
];

export const thinks = (messageId, delta) => [
  { type: 'REASONING_MESSAGE_START', messageId, role: 'reasoning' },
  { type: 'REASONING_MESSAGE_CONTENT', messageId, delta },
  { type: 'REASONING_MESSAGE_END', messageId },
];

export const calls = (toolCallId, toolCallName, args = {}, { parentMessageId, ...fields } = {}) => [
  { type: 'TOOL_CALL_START', toolCallId, toolCallName, parentMessageId, ...fields },
  { type: 'TOOL_CALL_ARGS', toolCallId, delta: typeof args === 'string' ? args : JSON.stringify(args), ...fields },
  { type: 'TOOL_CALL_END', toolCallId, ...fields },
];

export const returns = (toolCallId, content, fields) => ({
  type: 'TOOL_CALL_RESULT',
  messageId: `result-${toolCallId}`,
  toolCallId,
  content,
  ...fields,
});

/**
 * A session whose back end answers each request with the next of `runs`: a list of events, and of promises to wait
 * for, or a function from the input to one. `session.inputs` are the requests so far.
 */
export function scriptedSession(runs, options) {
  const inputs = [];
  async function* run(input) {
    inputs.push(JSON.parse(JSON.stringify(input)));
    const next = runs.shift() ?? [{ type: 'RUN_ERROR', message: 'The script has run out' }];
    yield started;
    for (const step of (typeof next === 'function' ? next(input) : next).flat()) yield await step;
  }
  return Object.assign(aguiSession({ run, ...options }), { inputs });
}

export const never = new Promise(() => undefined);
