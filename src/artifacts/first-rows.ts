import { Allow, parse } from 'partial-json';
import { referenceIn, textsOf, type ToolResult } from './extract.js';
import { quoteInexactNumbers, toTable } from './json-table.js';
import type { ArtifactReference } from './reference.js';
import type { ArtifactPage } from './source/source.js';

const MAX_LENGTH = 200_000;

function parseResult(json: string): { columns?: unknown; rows?: unknown } {
  try {
    return JSON.parse(json) as object;
  } catch {
    const { columns, rows } = parse(json, Allow.OBJ | Allow.ARR) as Record<string, unknown>;
    // The text is cut off, perhaps inside its last row.
    return { columns, rows: Array.isArray(rows) ? rows.slice(0, -1) : undefined };
  }
}

/** The rows that came with an artifact's reference in a tool result, if any did. */
export function firstRowsOf(artifact: ArtifactReference, result: ToolResult): ArtifactPage | undefined {
  const text = textsOf(result).find((candidate) => referenceIn(candidate)?.id === artifact.id);
  if (!text) return undefined;
  const { columns, rows } = parseResult(quoteInexactNumbers(text.slice(0, MAX_LENGTH)));
  const names = artifact.columns ?? columns;
  if (!Array.isArray(rows) || rows.length === 0 || (Array.isArray(rows[0]) && !Array.isArray(names))) return undefined;
  return { ...toTable(names, rows), ...(artifact.columnTypes && { columnTypes: artifact.columnTypes }), offset: 0 };
}
