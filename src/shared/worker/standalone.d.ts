/** A worker's entry with all of its imports built in. See `scripts/build/standalone-modules.ts`. */
declare module '*?standalone' {
  /** The entry's `import.meta.url`. */
  export const url: string;
}
