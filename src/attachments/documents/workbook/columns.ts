import { mostCommon } from '../../../tables/import/rows.js';
import type { ColumnFormat, TypeName } from '../../../tables/types/column-type.js';
import type { Cell } from './number-format.js';

/** The type that also holds the values of another. */
const WIDER: Partial<Record<TypeName, TypeName>> = { date: 'datetime', time: 'duration', number: 'id' };

export interface SheetColumn {
  /** Absent where most cells are text, which may still spell numbers or dates. */
  format?: ColumnFormat;
  /** The unit that all its numbers share, and which its cells therefore leave out. */
  unit?: string;
}

const isCurrency = (unit: string) => /^[A-Z]*\p{Sc}$/u.test(unit) || Intl.supportedValuesOf('currency').includes(unit);

/** What a column is, by the values below its header. */
export function describeColumn(cells: readonly Cell[]): SheetColumn {
  const typed = cells.filter(({ type }) => type !== 'text');
  if (typed.length * 2 < cells.length || typed.length === 0) return {};

  const present = new Set(typed.map(({ type }) => type));
  const widened = (type: TypeName) => (WIDER[type] && present.has(WIDER[type]) ? WIDER[type] : type);
  const types = typed.map(({ type }) => widened(type));
  const type = mostCommon(types) ?? 'text';
  const units = new Set(typed.flatMap((cell) => (cell.type === 'number' ? [cell.unit] : [])));
  // Amounts in several units cannot be compared, nor values of many types.
  const isMixed =
    [...units].filter(Boolean).length > 1 || types.filter((each) => each === type).length * 2 <= typed.length;
  if (isMixed) return { format: { type: 'text' } };

  const [unit] = type === 'number' && units.size === 1 ? units : [];
  return { format: { type, ...(unit && isCurrency(unit) && { currency: unit }) }, unit };
}

export function cellText(cell: Cell | undefined, column?: SheetColumn): string {
  const { text = '', unit } = cell ?? {};
  if (!unit || unit === column?.unit) return text;
  return /^\p{Sc}$/u.test(unit) ? text.replace(/^-?/, (sign) => sign + unit) : `${text} ${unit}`;
}
