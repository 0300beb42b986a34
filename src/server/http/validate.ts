// pi's own validator, so that a tool's schema means the same on the server as in the page.
import { compile } from '@earendil-works/pi-schema';
import { formats } from '@earendil-works/pi-schema/formats';
import { isRecord } from '../../shared/checks.js';
import { HttpError } from './error.js';

const MAX_MESSAGE_LENGTH = 1000;

/** Makes a function that throws a 400 which says what is wrong with a value, unless it fits the JSON Schema. */
export function validator(schema: object, name: string): (value: unknown) => void {
  let compiled: ReturnType<typeof validatorOf> | undefined;
  return (value) => {
    const problems = (compiled ??= validatorOf(schema)).errors(value);
    if (problems.length === 0) return;
    const sentences = problems.map(({ path, message }) => `${path || '/'}: ${message}.`);
    throw new HttpError(400, `Invalid ${name}. ${sentences.join(' ')}`.slice(0, MAX_MESSAGE_LENGTH));
  };
}

export const validate = (value: unknown, schema: object, name: string): void => validator(schema, name)(value);

/** Converts values to the schema's types where pi would, such as `"42"` to a number. */
export const coerce = (value: unknown, schema: object): unknown => validatorOf(schema).coerce(value);

function validatorOf(schema: object) {
  const plain = JSON.parse(JSON.stringify(schema), withNullType) as object;
  return compile(plain, { formats, coerce: true, unresolvedRefs: 'reject' });
}

/** Rewrites OpenAPI's `nullable` as JSON Schema. */
function withNullType(_key: string, node: unknown): unknown {
  if (!isRecord(node) || node.nullable !== true || !node.type) return node;
  return { ...node, type: [node.type, 'null'].flat() };
}
