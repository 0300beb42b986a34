import { serve } from '../../shared/worker/serve.js';
import { Explorer } from './explorer.js';
import { ExplorerError } from './protocol.js';

serve(new Explorer(), ExplorerError);
