import { serve } from '../../shared/worker/serve.js';
import { compare } from './diff/compare.js';
import { readPage, readSvg, toRunnable } from './frame/markup.js';
import { ViewerProblem } from './problem.js';
import { indentJson } from './text/indent-json.js';

const api = { compare, indentJson, readPage, readSvg, toRunnable };
export type TextWorker = typeof api;

serve(api, ViewerProblem);
