/** A worker's entry, built into one file with all of its imports. See `scripts/build/workers.ts`. */
declare module '*?standalone' {
  /** Where that file is served. */
  export const url: string | Promise<string>;
}
