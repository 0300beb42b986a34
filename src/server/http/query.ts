import { HttpError } from './error.js';

/** Throws a 400 for a parameter that is there and out of range. */
export function wholeNumber(query: URLSearchParams, name: string, least: number, most: number): number | undefined {
  const text = query.get(name);
  // An empty value counts as absent, as in `preview?id=…&limit=&offset=`.
  if (!text) return undefined;
  const value = /^\d+$/.test(text) ? Number(text) : NaN;
  if (value >= least && value <= most) return value;
  throw new HttpError(400, `${name} must be a whole number from ${least} to ${most}.`);
}
