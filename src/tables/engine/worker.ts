import { serve } from '../../shared/worker/serve.js';
import { Explorer } from './explorer.js';
import { ExploreError } from './protocol.js';

serve(new Explorer(), ExploreError);
