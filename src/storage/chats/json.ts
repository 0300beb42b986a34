/** Writes a bigint as text, and leaves out a value that contains itself. */
function tolerantReplacer() {
  const ancestors: unknown[] = [];
  return function (this: unknown, _key: string, value: unknown): unknown {
    if (typeof value === 'bigint') return value.toString();
    if (typeof value !== 'object' || value === null) return value;
    ancestors.length = ancestors.lastIndexOf(this) + 1;
    if (ancestors.includes(value)) return undefined;
    ancestors.push(value);
    return value;
  };
}

/**
 * JSON and not a structured clone, which refuses functions and reactive proxies and is slower to read.
 * A tool's `details` may be anything at all, and must not keep a chat from being saved.
 */
export function toJson(value: unknown): string {
  try {
    return JSON.stringify(value);
  } catch {
    try {
      return JSON.stringify(value, tolerantReplacer());
    } catch {
      return JSON.stringify({ ...(value as object), details: undefined }, tolerantReplacer());
    }
  }
}

/** Whether the two would be stored alike. A message may come back as a copy or a reactive proxy. */
export const sameJson = (a: unknown, b: unknown): boolean => a === b || (b !== undefined && toJson(a) === toJson(b));
