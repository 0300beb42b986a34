import { escapeAttribute } from 'entities/escape';

const POLICY = [
  "default-src 'none'",
  "script-src 'unsafe-inline' 'unsafe-eval'",
  "style-src 'unsafe-inline'",
  'img-src data: blob:',
  'font-src data:',
  'media-src data: blob:',
  "form-action 'none'",
].join('; ');

/**
 * Runs before the page's own scripts. A sandboxed page has no storage, and many stop at their first use of it, so it
 * gets one that forgets. No policy covers WebRTC: taking it away stops its plain use, though not a page that fights back.
 * An Escape that the page has no use for is reported.
 */
const PRELUDE = `
  for (const name of ['localStorage', 'sessionStorage']) {
    const items = Object.create({
      getItem: (key) => (Object.hasOwn(items, key) ? items[key] : null),
      setItem: (key, value) => void (items[key] = String(value)),
      removeItem: (key) => void delete items[key],
      clear: () => Object.keys(items).forEach(items.removeItem),
      key: (index) => Object.keys(items)[index] ?? null,
      get length() { return Object.keys(items).length; },
    });
    Object.defineProperty(window, name, { value: items });
  }
  for (const name of Object.getOwnPropertyNames(window)) if (/^(webkit|moz)?RTC/.test(name)) delete window[name];
  addEventListener('keydown', (event) => {
    if (event.key !== 'Escape' || document.querySelector('dialog:modal')) return;
    setTimeout(() => event.defaultPrevented || parent.postMessage('escape', '*'));
  });
`;

const HEAD = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}"><meta http-equiv="x-dns-prefetch-control" content="off">`;

/**
 * Puts a page in a frame within a frame. A frame may navigate itself anywhere, unless the policy of its parent
 * forbids that, and the outer frame is that parent. It also tells the viewer whether scripts run at all.
 */
export function runningPage(page: string): string {
  const inner = `${HEAD}<base href="about:srcdoc"><script>${PRELUDE}</script>${page}`;
  return `${HEAD}
    <title>Page</title>
    <style>html, body, iframe { display: block; width: 100%; height: 100%; margin: 0; border: 0 }</style>
    <script>
      parent.postMessage('running', '*');
      addEventListener('message', ({ data }) => data === 'escape' && parent.postMessage('escape', '*'));
    </script>
    <iframe title="Page" sandbox="allow-scripts allow-forms" srcdoc="${escapeAttribute(inner)}"></iframe>`;
}
