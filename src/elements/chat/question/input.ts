import type { Choice, Field } from '../../../chat/questions/question.js';
import { sameJson } from '../../../shared/json.js';

/** What the reader has entered in one field. */
export interface Input {
  /** For a field with choices, the answer that is none of them. */
  text: string;
  /** Positions among the choices. */
  picked: number[];
  /** The browser could not read the number or date, and so gives no text for it. */
  unreadable?: boolean;
}

/** A yes or no is two choices and not a checkbox, which would answer "no" unread. */
export const choicesOf = ({ type, choices }: Field, yes = '', no = ''): Choice[] | undefined =>
  type === 'boolean'
    ? [
        { label: yes, value: true },
        { label: no, value: false },
      ]
    : choices;

export function initialInput(field: Field): Input {
  const { initial, type } = field;
  const choices = choicesOf(field);
  if (initial === undefined || initial === null) return { text: '', picked: [] };
  if (!choices)
    return { text: typeof initial === 'string' && type !== 'json' ? initial : JSON.stringify(initial), picked: [] };
  const wanted: unknown[] = type === 'choices' && Array.isArray(initial) ? initial : [initial];
  const isWanted = ({ value }: Choice) => wanted.some((each) => sameJson(each, value));
  return { text: '', picked: choices.flatMap((choice, position) => (isWanted(choice) ? position : [])) };
}

/** `undefined` for an empty field, and `NaN` for one that cannot be read. */
export function valueOf(field: Field, { text, picked, unreadable }: Input): unknown {
  const typed = text.trim();
  const choices = choicesOf(field);
  if (choices) {
    const values = choices.filter((_, position) => picked.includes(position)).map(({ value }) => value);
    if (typed) values.push(typed);
    return field.type === 'choices' ? values : values[0];
  }
  if (unreadable) return NaN;
  if (!typed) return undefined;
  if (field.type === 'number' || field.type === 'integer') return Number(typed);
  try {
    return field.type === 'json' ? JSON.parse(typed) : typed;
  } catch {
    return NaN;
  }
}
