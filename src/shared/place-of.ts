/** The place of the first of `sorted` that is at least `number`, which is known to be from `low` to `high`. */
export function placeOf(number: number, sorted: ArrayLike<number>, low = 0, high = sorted.length): number {
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? Infinity) < number) low = middle + 1;
    else high = middle;
  }
  return low;
}
