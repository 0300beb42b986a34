/** A cell is held in memory whole, by the writer and by every reader, so its length must have a bound. */
export const MAX_CELL_LENGTH = 8_000_000;

export class CellTooLongError extends RangeError {
  constructor(length: number) {
    const [has, limit] = [length, MAX_CELL_LENGTH].map((count) => count.toLocaleString('en'));
    super(`a cell may hold at most ${limit} characters, and one has ${has}`);
  }
}
