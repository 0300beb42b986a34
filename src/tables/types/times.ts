// Times of day and durations. Both are measured in milliseconds.

const TIME = /^(\d\d?)(?::([0-5]\d)(?::([0-5]\d)(?:[.,](\d+))?)?)?\s*(?:([ap])\.?m\.?)?$/i;
const DURATION = /^(-?)(\d{1,9}):([0-5]\d)(?::([0-5]\d)(?:[.,](\d+))?)?$/;

const clock = (hours: number | string, minutes = '00', seconds = '00', fraction?: string) =>
  `${String(hours).padStart(2, '0')}:${minutes}:${seconds}${fraction ? `.${fraction}` : ''}`;

/** `9:05 PM` as `21:05:00`. */
export function plainTime(cell: string): string | undefined {
  const [, written, minutes, seconds, fraction, half] = TIME.exec(cell.trim()) ?? [];
  if (!written || !(minutes ?? half)) return undefined;
  const hours = Number(written);
  if (hours > (half ? 12 : 23)) return undefined;
  const afternoon = half?.toLowerCase() === 'p' ? 12 : 0;
  return clock(half ? (hours % 12) + afternoon : hours, minutes, seconds, fraction);
}

/** `36:00` as `36:00:00`. */
export function plainDuration(cell: string): string | undefined {
  const [, sign = '', hours, minutes, seconds, fraction] = DURATION.exec(cell.trim()) ?? [];
  return hours && sign + clock(hours, minutes, seconds, fraction);
}

/** Takes what `plainTime` or `plainDuration` gives. */
export function millisecondsOf(plain: string): number {
  const [hours, minutes, seconds] = plain.replace('-', '').split(':');
  const length = (Number(hours) * 60 + Number(minutes)) * 60_000 + Number(`${seconds}e3`);
  return plain.startsWith('-') ? -length : length;
}
