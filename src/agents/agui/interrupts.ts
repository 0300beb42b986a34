// An AG-UI interrupt as a question for the user, and the answer as the payload that its schema asks for.
import type { Choice, Field, Question, Values } from '../../chat/questions/question.js';
import { isRecord, recordsIn } from '../../shared/checks.js';
import { textIn, type Interrupt } from './protocol.js';

type Schema = Record<string, unknown>;

export interface Prompt {
  question: Question;
  /** `values` are absent if the user declined. No payload cancels the interrupt. */
  payloadOf(values: Values | undefined): unknown;
}

const SOLE_FIELD = 'answer';

const alternativesOf = (schema: Schema) => recordsIn(schema.oneOf ?? schema.anyOf);
const propertiesOf = ({ properties }: Schema): Schema => (isRecord(properties) ? properties : {});
const requiredOf = ({ required }: Schema): unknown[] => (Array.isArray(required) ? required : []);
const numberIn = (value: unknown) => (typeof value === 'number' ? value : undefined);

/** Sees through the references and "or null" that Pydantic and Zod wrap around a plain type. */
function plain(given: unknown, root: Schema): Schema {
  const follow = (schema: Schema): Schema => {
    const [, section = '', name = ''] = /^#\/(\$defs|definitions)\/(.+)$/.exec(textIn(schema.$ref) ?? '') ?? [];
    const target = isRecord(root[section]) && root[section][name];
    return isRecord(target) ? { ...target, ...schema } : schema;
  };
  const schema = follow(isRecord(given) ? given : {});
  const [only, second] = [...alternativesOf(schema), ...recordsIn(schema.allOf)].filter(({ type }) => type !== 'null');
  const merged = only && !second ? { ...follow(only), ...schema } : schema;
  const types = [merged.type].flat().filter((type) => type !== 'null');
  return { ...merged, type: types.length === 1 ? types[0] : undefined };
}

function choicesOf(schema: Schema): Choice[] | undefined {
  const listed = Array.isArray(schema.enum)
    ? schema.enum.map((value: unknown): Schema => ({ const: value }))
    : undefined;
  const options = (listed ?? alternativesOf(schema)).filter(
    (option) => option.const !== null && option.type !== 'null',
  );
  if (options.length === 0 || !options.every((option) => 'const' in option)) return undefined;
  return options.map(({ const: value, title }) => ({ value, label: textIn(title ?? value) ?? JSON.stringify(value) }));
}

function inputOf(schema: Schema, root: Schema): Pick<Field, 'type' | 'choices' | 'min' | 'max'> {
  const { type, format } = schema;
  const range = (min: unknown, max: unknown) => ({ min: numberIn(min), max: numberIn(max) });
  const choices = choicesOf(type === 'array' ? plain(schema.items, root) : schema);
  if (choices && type === 'array') return { type: 'choices', choices, ...range(schema.minItems, schema.maxItems) };
  if (choices) return { type: 'choice', choices };
  if (type === 'number' || type === 'integer') return { type, ...range(schema.minimum, schema.maximum) };
  if (type !== 'string') return { type: type === 'boolean' ? type : 'json' };
  return format === 'date' ? { type: 'date' } : { type: 'text', ...range(schema.minLength, schema.maxLength) };
}

function fieldsOf(schema: Schema, root: Schema): Field[] {
  return Object.entries(propertiesOf(schema)).map(([name, given]) => {
    const property = plain(given, root);
    const texts = { label: textIn(property.title) ?? name, description: textIn(property.description) };
    const required = requiredOf(schema).includes(name);
    return { name, ...texts, required, initial: property.default, ...inputOf(property, root) };
  });
}

/** Whether `{ approved }` is a whole answer. */
const asksApproval = (schema: Schema): boolean =>
  [schema, ...alternativesOf(schema)].some(
    (each) => 'approved' in propertiesOf(each) && requiredOf(each).every((name) => name === 'approved'),
  );

/** Whether the interrupt wants a yes or a no, which only a person may give. */
export const isDecision = ({ reason, responseSchema }: Interrupt): boolean =>
  reason === 'tool_call' || reason === 'confirmation' || asksApproval(responseSchema ?? {});

export function promptOf({ reason, message, toolCallId, responseSchema }: Interrupt, showsCall: boolean): Prompt {
  const root = responseSchema ?? {};
  const schema = plain(root, root);
  const asking = (fields: Field[]) => ({ message: textIn(message), fields, showsCall });
  const isOpen = !schema.type && !choicesOf(schema) && !schema.properties;

  if (asksApproval(schema) || (isOpen && (reason === 'tool_call' || toolCallId) && reason !== 'confirmation')) {
    return { question: asking([]), payloadOf: (values) => ({ approved: values !== undefined }) };
  }
  if (schema.type === 'boolean' || (isOpen && reason === 'confirmation')) {
    return { question: asking([]), payloadOf: (values) => values !== undefined };
  }
  const fields = fieldsOf(schema, root);
  if (fields.length > 0) return { question: asking(fields), payloadOf: (values) => values };
  const input = inputOf(isOpen ? { type: 'string' } : schema, root);
  const sole = { name: SOLE_FIELD, required: true, initial: schema.default, ...input };
  return { question: asking([sole]), payloadOf: (values) => values?.[SOLE_FIELD] };
}

export const hasExpired = ({ expiresAt }: Interrupt): boolean => Date.parse(expiresAt ?? '') <= Date.now();
