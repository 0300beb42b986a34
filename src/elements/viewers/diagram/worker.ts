import { MermaidError, render } from 'mermaid';
import { serve } from '../../../shared/worker/serve.js';
import { readSvg, type Drawing } from '../frame/markup.js';
import { ViewerProblem } from '../problem.js';

/** Models often wrap a diagram's file in the fence that it would have in a reply. */
const FENCED = /^\s*```\s*mermaid[^\n]*\n(.*)```\s*$/s;

async function draw(text: string, isDark: boolean): Promise<Drawing> {
  try {
    const source = FENCED.exec(text)?.[1] ?? text;
    const { svg } = await render('diagram', source, { config: isDark ? { theme: 'dark' } : {} });
    return readSvg(svg);
  } catch (error) {
    if (!(error instanceof MermaidError)) throw error;
    throw new ViewerProblem(error.code === 'LIMIT' ? 'too-slow' : 'syntax', { detail: error.message.split('\n')[0] });
  }
}

const api = { draw };
export type DiagramWorker = typeof api;

serve(api, ViewerProblem);
