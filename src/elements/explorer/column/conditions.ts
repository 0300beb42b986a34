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

/** Such a condition looks at a cell's characters, whatever its type. */
export const matchesPart = (operator: Operator): boolean => PARTS.includes(operator);

export const takesValue = (operator: Operator): boolean => !PRESENCE.includes(operator) && operator !== 'misfit';

/** Whether a typed value can be compared with the cells of a column of this format. */
export function isReadable(value: string, operator: Operator, format: ColumnFormat, lang: string): boolean {
  return (ORDER.includes(operator) ? plainBound : plainTypedValue)(value, format, lang) !== undefined;
}
