import { serve } from '../../../src/shared/worker/serve.js';

class Declined extends Error {
  reason = 'closed';
}

serve(
  {
    sum: (bytes) => bytes.reduce((total, byte) => total + byte, 0),
    async count(to, onStep) {
      postMessage({ greeting: 'from a library' });
      for (let step = 1; step <= to; step++) onStep(await step);
      return 'done';
    },
    decline: () => Promise.reject(new Declined()),
    slip: () => JSON.parse('{'),
    uncloneable: () => () => {},
    spin() {
      for (;;);
    },
    die: () => new Promise(() => reportError(new Error('dead'))),
  },
  Declined,
);
