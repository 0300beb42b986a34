import { ViewerProblem } from '../problem.js';

/** Deeper levels are indented no further, so that the result grows no faster than the text. */
const DEEPEST_INDENT = 40;
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|\{\s*\}|\[\s*\]|[{}[\],:]|\s+/g;

/** Lays out JSON with an entry on each line. Only white space changes, so long numbers and repeated keys survive. */
export function indentJson(text: string): string {
  try {
    JSON.parse(text);
  } catch (error) {
    throw new ViewerProblem('syntax', { detail: (error as Error).message });
  }
  let depth = 0;
  const newLine = (step = 0) => `\n${'  '.repeat(Math.min((depth += step), DEEPEST_INDENT))}`;
  return text.replace(TOKEN, (token) => {
    if (token.startsWith('"')) return token;
    if (token === '{' || token === '[') return token + newLine(1);
    if (token === '}' || token === ']') return newLine(-1) + token;
    if (token === ',') return token + newLine();
    return token === ':' ? ': ' : token.replace(/\s+/, '');
  });
}
