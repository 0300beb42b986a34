/** The field separators that are written and read. */
export const DELIMITERS = [',', ';', '\t', '|'] as const;
