/* eslint-disable @typescript-eslint/no-non-null-assertion -- Typed arrays, read within their bounds. */
/** Below this, the counters of a wide digit cost more than the passes they save. */
const WIDE_DIGITS_FROM = 20_000;
const INSERTION_UP_TO = 48;

/** Sorts `keys` in place, stably, and moves `items` along with them. No key may be `NaN` or `-0`. */
export function sortByKeys(items: Uint32Array, keys: Float64Array): void {
  if (keys.length <= INSERTION_UP_TO) insertionSort(items, keys);
  else if (keys.length < WIDE_DIGITS_FROM) radixSort(items, keys, 8);
  else radixSort(items, keys, 16);
}

/** Calls back with the bounds of each run of two or more equal keys. */
export function forEachTie(keys: Float64Array, visit: (start: number, end: number) => void): void {
  for (let start = 0, end = 1; start < keys.length; start = end++) {
    while (end < keys.length && keys[end] === keys[start]) end++;
    if (end - start > 1) visit(start, end);
  }
}

function insertionSort(items: Uint32Array, keys: Float64Array): void {
  for (let next = 1; next < keys.length; next++) {
    const key = keys[next]!;
    const moved = items[next]!;
    let at = next;
    for (; at > 0 && keys[at - 1]! > key; at--) {
      keys[at] = keys[at - 1]!;
      items[at] = items[at - 1]!;
    }
    keys[at] = key;
    items[at] = moved;
  }
}

function radixSort(items: Uint32Array, keys: Float64Array, bits: number): void {
  const places = new Uint32Array(2 ** bits);
  let from = { items, keys };
  let to: typeof from = { items: new Uint32Array(items.length), keys: new Float64Array(keys.length) };
  for (let bit = 0; bit < 64; bit += bits) {
    if (distribute(from, to, places.fill(0), bit)) [from, to] = [to, from];
  }
  if (from.keys === keys) return;
  keys.set(from.keys);
  items.set(from.items);
}

interface Keyed {
  items: Uint32Array;
  keys: Float64Array;
}

/** One pass on the digit that starts at `bit`. Does nothing, and says so, when all keys share that digit. */
function distribute({ items, keys }: Keyed, to: Keyed, places: Uint32Array, bit: number): boolean {
  const words = new Int32Array(keys.buffer, keys.byteOffset, keys.length * 2);
  const word = bit >>> 5;
  const topBit = word << 31;
  const mask = places.length - 1;
  // A double's bits sort as an integer once a negative one has all of them flipped, and a positive one its sign.
  const digitOf = (at: number) =>
    ((words[at * 2 + word]! ^ ((words[at * 2 + 1]! >> 31) | topBit)) >>> (bit % 32)) & mask;

  for (let at = 0; at < keys.length; at++) places[digitOf(at)]!++;
  if (places[digitOf(0)] === keys.length) return false;
  for (let digit = 0, place = 0; digit <= mask; digit++) {
    const count = places[digit]!;
    places[digit] = place;
    place += count;
  }
  for (let at = 0; at < keys.length; at++) {
    const place = places[digitOf(at)]!++;
    to.keys[place] = keys[at]!;
    to.items[place] = items[at]!;
  }
  return true;
}
