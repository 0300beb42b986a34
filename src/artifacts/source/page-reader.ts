import type { ArtifactPage, ArtifactSource, PageRequest } from './source.js';

interface Reach {
  /** The most rows to ask for from the start, when the backend cannot skip any. */
  maxRows: number;
  /** If a backend that did not skip has sent this many of the wanted rows anyway, it is not asked again. */
  enoughRows?: number;
}

/** Reads rows of one artifact at any offset, also from a backend that ignores `offset` and starts at the first row. */
export class PageReader {
  #ignoresOffset = false;

  constructor(
    private readonly id: string,
    private readonly reach: Reach,
  ) {}

  /** The page that starts at `offset`, or `undefined` if the backend does not give rows that far in. */
  async read(source: ArtifactSource, { offset = 0, limit, signal }: PageRequest): Promise<ArtifactPage | undefined> {
    const { maxRows, enoughRows = limit } = this.reach;
    let first: ArtifactPage | undefined;
    if (!this.#ignoresOffset || offset === 0) {
      first = await source.preview(this.id, { offset, limit, signal });
      if (first.offset === offset) return first;
      this.#ignoresOffset = true;
    }
    if (offset >= maxRows) return undefined;
    if (!first || first.rows.length < offset + enoughRows) {
      first = await source.preview(this.id, { limit: Math.min(offset + limit, maxRows), signal });
    }
    return first.rows.length > offset ? { ...first, offset, rows: first.rows.slice(offset) } : undefined;
  }
}
