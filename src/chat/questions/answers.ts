// Answers come from a page that may be anyone's, so the form and the agent's side check them by the same rules.
import { isRecord } from '../../shared/checks.js';
import { sameJson } from '../../shared/json.js';
import type { CallPlace } from '../approvals.js';
import type { Conversation } from '../conversation.js';
import type { Field, Question, Values } from './question.js';

export const MAX_ANSWER_LENGTH = 10_000;

export type Fault = 'missing' | 'invalid' | 'low' | 'high';

const isEmpty = (value: unknown) => value === undefined || value === '' || (Array.isArray(value) && value.length === 0);
const isText = (value: unknown) => typeof value === 'string' && value.length <= MAX_ANSWER_LENGTH;

/** `Date` would move 30 February into March. */
const isDate = (value: unknown) =>
  typeof value === 'string' && (new Date(value).toJSON() as string | null) === `${value}T00:00:00.000Z`;

function hasType({ type, choices = [], allowsOther }: Field, value: unknown): boolean {
  const isChoice = (given: unknown) =>
    choices.some((choice) => sameJson(choice.value, given)) || (allowsOther === true && isText(given));
  switch (type) {
    case 'text':
      return isText(value);
    case 'number':
      return Number.isFinite(value);
    case 'integer':
      return Number.isSafeInteger(value);
    case 'date':
      return isDate(value);
    case 'boolean':
      return typeof value === 'boolean';
    case 'choice':
      return isChoice(value);
    case 'choices':
      return Array.isArray(value) && value.length <= choices.length + 1 && value.every(isChoice);
    case 'json':
      return !Number.isNaN(value);
  }
}

/** What is wrong with a field's value, if anything. `NaN` stands for input that could not be read. */
export function faultOf(field: Field, value: unknown): Fault | undefined {
  if (isEmpty(value)) return field.required ? 'missing' : undefined;
  if (!hasType(field, value)) return 'invalid';
  const size = typeof value === 'string' || Array.isArray(value) ? value.length : Number(value);
  if (size < (field.min ?? -Infinity)) return 'low';
  return size > (field.max ?? Infinity) ? 'high' : undefined;
}

/** The values of the question's own fields, if the answer has them all in order. */
function valuesIn(answer: unknown, { fields }: Question): Values | undefined {
  if (fields.length === 0) return answer === 'approve' || answer === true ? {} : undefined;
  if (!isRecord(answer) || !isRecord(answer.values)) return undefined;
  const given = new Map(Object.entries(answer.values));
  if (fields.some((field) => faultOf(field, given.get(field.name)))) return undefined;
  return Object.fromEntries(fields.flatMap(({ name }) => (isEmpty(given.get(name)) ? [] : [[name, given.get(name)]])));
}

/** Asks until the answer is in order. Resolves to nothing if the person declines, or the run is stopped. */
export async function answerTo(
  question: Question,
  { approvals, progress }: Conversation,
  place: CallPlace,
  signal?: AbortSignal,
): Promise<Values | undefined> {
  while (await approvals.ask(place, signal, question)) {
    const answer = progress.answerOf(place.callId);
    const values = valuesIn(answer, question);
    if (values || answer === 'deny' || answer === false) return values;
    progress.setStates(place.replyId, [place.callId], 'waiting');
  }
  return undefined;
}

/** A yes or no that reads the same in every language, since it is stored. */
const markOf = (yes: boolean) => (yes ? '✓' : '✗');

function wordsFor({ choices }: Field, value: unknown): string {
  if (typeof value === 'boolean' && !choices) return markOf(value);
  const label = choices?.find((choice) => sameJson(choice.value, value))?.label;
  return label ?? (typeof value === 'string' ? value : JSON.stringify(value));
}

/** An answer as the chat shows it afterwards, a field to a line. */
export function describeAnswer({ fields }: Question, values: Values | undefined): string {
  if (fields.length === 0) return markOf(values !== undefined);
  if (!values) return '';
  const lines = fields
    .filter(({ name }) => Object.hasOwn(values, name))
    .map((field) => {
      const value = values[field.name];
      const items = field.type === 'choices' ? (value as unknown[]) : [value];
      const words = items.map((item) => wordsFor(field, item)).join(', ');
      return field.label ? `${field.label}: ${words}` : words;
    });
  return lines.join('\n');
}
