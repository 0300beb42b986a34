import type { Operator } from '../../../tables/engine/protocol.js';
import type { ColumnFormat, TypeName } from '../../../tables/types/column-type.js';
import { plainBound, plainTypedValue } from '../../../tables/types/typed-value.js';

const EQUALITY: Operator[] = ['is', 'isNot', 'oneOf'];
const ORDER: Operator[] = ['less', 'atMost', 'atLeast', 'greater', 'between'];
const PARTS: Operator[] = ['contains', 'lacks'];
const PRESENCE: Operator[] = ['empty', 'filled'];

/** The conditions that make sense for a type, the most used first. */
export function operatorsFor(type: TypeName): Operator[] {
  if (type === 'text') return [...PARTS, ...EQUALITY, ...PRESENCE];
  if (type === 'id') return [...EQUALITY, ...PARTS, ...ORDER, ...PRESENCE];
  if (type === 'boolean') return ['is', 'isNot', ...PRESENCE, 'misfit'];
  return [...EQUALITY, ...ORDER, 'contains', ...PRESENCE, 'misfit'];
}

export const takesValue = (operator: Operator): boolean => !PRESENCE.includes(operator) && operator !== 'misfit';

/** Whether a typed value means something in a condition on a column of this format. */
export function isReadable(value: string, operator: Operator, format: ColumnFormat, lang: string): boolean {
  if (value === '') return false;
  if (PARTS.includes(operator)) return true;
  return (ORDER.includes(operator) ? plainBound : plainTypedValue)(value, format, lang) !== undefined;
}
