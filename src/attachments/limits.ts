const MB = 1_000_000;

export const LIMITS = {
  filesPerMessage: 20,
  imageBytes: 25 * MB,
  imagePixels: 120_000_000,
  tableBytes: 1000 * MB,
  documentBytes: 100 * MB,
  /** The XML inside a DOCX, XLSX or PPTX. Pictures in it are never unpacked. */
  unpackedBytes: 40 * MB,
  /** A workbook's sheets, each from A1 to its last value. */
  sheetCells: 5_000_000,
  characters: 1_000_000,
  readingSeconds: 60,
} as const;
