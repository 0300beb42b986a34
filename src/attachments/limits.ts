const MB = 1_000_000;

export const LIMITS = {
  filesPerMessage: 20,
  imageBytes: 25 * MB,
  imagePixels: 120_000_000,
  tableBytes: 1000 * MB,
  documentBytes: 100 * MB,
  /** The XML inside a DOCX, XLSX or PPTX, apart from a workbook's cells. Pictures are never unpacked. */
  unpackedBytes: 40 * MB,
  /** The XML of a workbook's cells, which is read in pieces. */
  sheetBytes: 500 * MB,
  sheetCells: 10_000_000,
  sheets: 200,
  characters: 1_000_000,
  readingSeconds: 60,
} as const;
