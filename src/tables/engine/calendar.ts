// Intervals of the calendar, numbered from 1970. They are in UTC, as the times are that go into them.
import { DAY_MS } from '../types/iso-dates.js';
import type { Interval } from './protocol.js';

export interface Calendar {
  indexOf: (time: number) => number;
  start: (index: number) => number;
}

export const FIRST_MONDAY_MS = 4 * DAY_MS;

const evenly = (length: number, origin = 0): Calendar => ({
  indexOf: (time) => Math.floor((time - origin) / length),
  start: (index) => origin + index * length,
});

const inMonths = (count: number): Calendar => ({
  indexOf(time) {
    const date = new Date(time);
    return Math.floor(((date.getUTCFullYear() - 1970) * 12 + date.getUTCMonth()) / count);
  },
  start: (index) => Date.UTC(1970, index * count),
});

export const CALENDARS: Record<Interval, Calendar> = {
  minute: evenly(60_000),
  hour: evenly(3_600_000),
  day: evenly(DAY_MS),
  week: evenly(7 * DAY_MS, FIRST_MONDAY_MS),
  month: inMonths(1),
  quarter: inMonths(3),
  year: inMonths(12),
};
