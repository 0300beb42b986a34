import { DAY_MS } from '../../../tables/types/iso-dates.js';

const MAX_TICKS = 12;
const MONTH_MS = 30.44 * DAY_MS;
const STEPS_MS = [1, 5, 15, 60, 300, 900, 3600, 10_800, 21_600, 86_400, 172_800, 604_800].map((s) => s * 1000);
const STEPS_IN_MONTHS = [1, 2, 3, 6, 12, 24, 60, 120, 600, 1200, 12_000];

/** Where to label an axis of these times: at each if they are few, and else at round times in UTC. */
export function dateTicks(times: readonly number[]): number[] {
  if (times.length <= MAX_TICKS) return [...new Set(times)].sort((a, b) => a - b);
  const [min, max] = [Math.min(...times), Math.max(...times)];
  const areDays = times.every((time) => time % DAY_MS === 0);
  const least = Math.max((max - min) / MAX_TICKS, areDays ? DAY_MS : 0);
  const step = STEPS_MS.find((ms) => ms >= least);
  const months = STEPS_IN_MONTHS.find((count) => count * MONTH_MS >= least) ?? Infinity;
  const tickAt = (index: number) => (step ? index * step : Date.UTC(1970, index * months));
  const first = Math.floor(min / (step ?? months * MONTH_MS)) - 1;
  const ticks = Array.from({ length: MAX_TICKS + 4 }, (_, index) => tickAt(first + index));
  return ticks.filter((time) => time >= min && time <= max);
}
