// How plain text keeps what a page shows by its looks. Without marks, 10² would read as 102.

export type Mark = 'struck' | 'deleted' | 'hidden' | 'raised' | 'lowered';

export interface Span {
  text: string;
  mark?: Mark;
}

const STARTS_WORD = /^[\p{L}\p{N}]/u;
const IS_WORD = /^[\p{L}\p{N}]+$/u;

/** In brackets, unless it is one word or number. */
export const grouped = (text: string): string => (IS_WORD.test(text) ? text : `(${text})`);

function marked(text: string, mark: Mark, before: string, after: string): string {
  const script = STARTS_WORD.test(after) ? `(${text})` : grouped(text);
  switch (mark) {
    case 'struck':
      return `~~${text}~~`;
    case 'deleted':
      return `[Deleted: ${text}]`;
    case 'hidden':
      return `[Hidden: ${text}]`;
    case 'raised':
      return `^${script}`;
    case 'lowered':
      // H2O and CO2 read well as they are.
      return /^\d+$/.test(text) && /\p{L}$/u.test(before) && !/^\d/.test(after) ? text : `_${script}`;
  }
}

export function joinSpans(spans: readonly Span[]): string {
  const merged: Span[] = [];
  for (const { text, mark } of spans) {
    const last = merged.at(-1);
    if (last && last.mark === mark) last.text += text;
    else if (text) merged.push({ text, mark });
  }
  return merged
    .map(({ text, mark }, index) => {
      const core = text.trim();
      if (!mark || !core) return text;
      const start = text.length - text.trimStart().length;
      const [leading, trailing] = [text.slice(0, start), text.slice(start + core.length)];
      const before = leading || (merged[index - 1]?.text.slice(-1) ?? '');
      return leading + marked(core, mark, before, trailing || (merged[index + 1]?.text ?? '')) + trailing;
    })
    .join('');
}

/** For a cell or a note. A space alone would make one grouped number of two. */
export const onOneLine = (text: string): string =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
    .join('\n')
    .replace(/(\d)\n(?=\d)/g, '$1; ')
    .replaceAll('\n', ' ');

export const tableRow = (cells: readonly string[]): string =>
  `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
