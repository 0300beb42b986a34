/* eslint-disable @typescript-eslint/no-non-null-assertion -- Typed arrays, read within their bounds. */
// The ways to group rows along an axis.
import { DAY_MS } from '../types/iso-dates.js';
import type { Grouping } from './aggregate.js';
import { CALENDARS } from './calendar.js';
import { extentOf, Intervals } from './intervals.js';
import { INTERVALS, type Interval } from './protocol.js';
import { sortByKeys } from './radix.js';

/** A chart with more points than this is slow to draw and to list, so a chosen interval gives way to a longer one. */
const MAX_POINTS = 5000;
/** Over more time than this, hours are too fine to be offered first. */
const HOURS_UP_TO_MS = 3 * DAY_MS;

export interface AxisGrouping extends Grouping {
  /** Where each group lies on the axis, in ascending order. */
  places: number[];
  interval?: Interval;
  width?: number;
}

/** A group for each value. */
export function groupByValue(unsorted: Uint32Array, valueOf: (row: number) => number): AxisGrouping {
  const rows = unsorted.slice();
  const keys = new Float64Array(rows.length);
  // Adding zero turns `-0` into `0`.
  for (let at = 0; at < rows.length; at++) keys[at] = valueOf(rows[at]!) + 0;
  sortByKeys(rows, keys);
  const places: number[] = [];
  const codes = new Uint32Array(rows.length);
  for (let at = 0; at < rows.length; at++) {
    if (at === 0 || keys[at] !== keys[at - 1]) places.push(keys[at]!);
    codes[at] = places.length - 1;
  }
  return { rows, codes, size: places.length, places };
}

/** Whether the rows have at most `limit` different values. */
export function hasFewValues(rows: Uint32Array, values: Float64Array, limit: number): boolean {
  const distinct = new Set<number>();
  for (let at = 0; at < rows.length && distinct.size <= limit; at++) distinct.add(values[rows[at]!]!);
  return distinct.size <= limit;
}

/** About `limit` groups of one round width, empty ones included. */
export function groupByWidth(rows: Uint32Array, values: Float64Array, limit: number, areTimes: boolean): AxisGrouping {
  const intervals = new Intervals(values, rows, limit, areTimes);
  const places = Array.from({ length: intervals.count }, (_, index) => intervals.start(index));
  const codes = rows.map((row) => intervals.indexOf(values[row]!));
  return { rows, codes, size: places.length, places, width: intervals.width };
}

/** A group for each interval of the calendar. Empty ones are included, unless they would be too many. */
function groupByCalendar(rows: Uint32Array, times: Float64Array, interval: Interval): AxisGrouping {
  const { indexOf, start } = CALENDARS[interval];
  const [first, last] = extentOf(times, rows).map(indexOf) as [number, number];
  const size = last - first + 1;
  if (size <= MAX_POINTS) {
    const places = Array.from({ length: size }, (_, index) => start(first + index));
    return { rows, codes: rows.map((row) => indexOf(times[row]!) - first), size, places, interval };
  }
  const filled = groupByValue(rows, (row) => start(indexOf(times[row]!)));
  const longer = INTERVALS[INTERVALS.indexOf(interval) + 1];
  return filled.size > MAX_POINTS && longer ? groupByCalendar(rows, times, longer) : { ...filled, interval };
}

/** Groups dates by the `chosen` interval, or else so that there are about `limit` groups at most. None is left out. */
export function groupByDate(rows: Uint32Array, times: Float64Array, limit: number, chosen?: Interval): AxisGrouping {
  if (rows.length === 0) return groupByValue(rows, () => 0);
  if (chosen) return groupByCalendar(rows, times, chosen);
  const [min, max] = extentOf(times, rows);
  const isShort = max - min <= HOURS_UP_TO_MS;
  if (hasFewValues(rows, times, limit) && (isShort || rows.every((row) => times[row]! % DAY_MS === 0))) {
    return groupByValue(rows, (row) => times[row]!);
  }
  const fitting = INTERVALS.slice(isShort ? 0 : INTERVALS.indexOf('day')).find((interval) => {
    const { indexOf } = CALENDARS[interval];
    return indexOf(max) - indexOf(min) < limit;
  });
  return groupByCalendar(rows, times, fitting ?? 'year');
}
