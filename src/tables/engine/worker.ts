import { serve } from '../../shared/worker/serve.js';
import { Explorer } from './explorer.js';
import { ExploreError } from './protocol.js';

/** The page imports this module only to learn where its bundler has put it. */
export const url = import.meta.url;

serve(new Explorer(), ExploreError);
