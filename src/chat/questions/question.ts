// What an agent can ask a person. It is plain data, so that it can be stored and sent.

export interface Choice {
  label: string;
  value: unknown;
}

export interface Field {
  name: string;
  /** Without one, the question's message is the label. */
  label?: string;
  description?: string;
  /** `choice` takes one of `choices`, and `choices` any number of them. `json` takes what no other type can. */
  type: 'text' | 'number' | 'integer' | 'date' | 'boolean' | 'choice' | 'choices' | 'json';
  choices?: Choice[];
  /** The user may type an answer that is none of the choices. */
  allowsOther?: boolean;
  required?: boolean;
  /** Of a number, of a text's length, or of the count of choices. */
  min?: number;
  max?: number;
  initial?: unknown;
}

export interface Question {
  message?: string;
  /** With none, the answer is `approve` or `deny`. Otherwise it is `{ values }`, or `deny` to skip the form. */
  fields: Field[];
  /** It is about a tool call, whose arguments the person must see. */
  showsCall?: boolean;
}

/** By field name. A field that was left empty is absent. */
export type Values = Record<string, unknown>;

/** The `details` of a result that holds a person's answer. The chat shows the text under the call. */
export interface AnswerDetails {
  userAnswer?: string;
}
