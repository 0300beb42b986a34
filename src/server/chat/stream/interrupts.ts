// Approvals and questions as AG-UI's interrupts, and back.
import type { Interrupt, ResumeEntry } from '../../../agents/agui/protocol.js';
import type { ActionDetail } from '../../../agents/remote/protocol.js';
import type { ProgressSnapshot } from '../../../chat/progress.js';
import type { Field } from '../../../chat/questions/question.js';
import { isRecord } from '../../../shared/checks.js';

const APPROVAL = { type: 'object', properties: { approved: { type: 'boolean' } }, required: ['approved'] };

/** The call's question, if it has a form to fill in. */
function formOf(progress: ProgressSnapshot | undefined, callId: string) {
  const question = progress?.questions?.find(([id]) => id === callId)?.[1].question;
  return question?.fields.length ? question : undefined;
}

function schemaOf({ type, choices = [] }: Field): object {
  const choice = { oneOf: choices.map(({ value, label }) => ({ const: value, title: label })) };
  if (type === 'choice') return choice;
  if (type === 'choices') return { type: 'array', items: choice };
  if (type === 'date') return { type: 'string', format: 'date' };
  return type === 'json' ? {} : { type: type === 'text' ? 'string' : type };
}

export function interruptsOf(progress?: ProgressSnapshot): Interrupt[] {
  const asking = progress?.calls.filter(([, state]) => state === 'approval') ?? [];
  return asking.map(([toolCallId]) => {
    // Providers reuse call ids, so a late answer could otherwise approve a newer call.
    const id = `${progress?.callsOf ?? ''}:${toolCallId}`;
    const form = formOf(progress, toolCallId);
    if (!form) return { id, reason: 'tool_call', toolCallId, responseSchema: APPROVAL };
    const properties = form.fields.map((field) => [field.name, { title: field.label, ...schemaOf(field) }] as const);
    const required = form.fields.filter((field) => field.required).map(({ name }) => name);
    const responseSchema = { type: 'object', properties: Object.fromEntries(properties), required };
    return { id, reason: 'input_required', toolCallId, message: form.message, responseSchema };
  });
}

/** What `Conversation.answer` takes. */
function answerOf({ status, payload }: ResumeEntry, isForm: boolean): unknown {
  if (status !== 'resolved' || !isRecord(payload)) return 'deny';
  if (isForm) return { values: payload };
  return payload.approved === true ? 'approve' : 'deny';
}

export function actionOf(entry: ResumeEntry, progress?: ProgressSnapshot): ActionDetail {
  const [replyId, ...rest] = entry.interruptId.split(':');
  const callId = rest.join(':');
  return { type: 'answer', replyId, callId, answer: answerOf(entry, formOf(progress, callId) !== undefined) };
}
