interface ScriptPolicy {
  createScriptURL(url: string): string;
}

const { trustedTypes } = globalThis as {
  trustedTypes?: { createPolicy(name: string, rules: ScriptPolicy): ScriptPolicy };
};

function createPolicy(): ScriptPolicy | undefined {
  try {
    return trustedTypes?.createPolicy('agent-interface', { createScriptURL: (url) => url });
  } catch {
    // The page does not list the name. It may still accept plain URLs, or have a default policy.
    return undefined;
  }
}

// Private to this module, so it only ever sees the addresses of the library's own scripts.
const policy = createPolicy();

/** Starts a module worker from one of the library's own scripts. */
export function startWorker(script: string): Worker {
  const start = (url: string) => new Worker(policy?.createScriptURL(url) ?? url, { type: 'module' });
  const { href, origin } = new URL(script, location.href);
  if (origin === location.origin) return start(href);

  // A worker must come from the page's origin, but may import from a CDN.
  const loader = URL.createObjectURL(new Blob([`import ${JSON.stringify(href)};`], { type: 'text/javascript' }));
  const worker = start(loader);
  const release = () => URL.revokeObjectURL(loader);
  for (const type of ['message', 'error']) worker.addEventListener(type, release, { once: true });
  return worker;
}
