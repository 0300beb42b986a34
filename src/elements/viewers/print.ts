import type { CSSResult } from 'lit';

const PAGE = '@page { margin: 20mm } :root { color-scheme: light } body { margin: 0 }';

/**
 * Opens the browser's print dialog for a copy of `content` alone, in the light theme. `title` is the name that it
 * suggests for a PDF. The copy is made in a frame inside `parent`, which stays until the next is made.
 */
export async function printElement(
  content: Element,
  styles: CSSResult[],
  title: string,
  parent: Element,
): Promise<void> {
  const frame = parent.appendChild(document.createElement('iframe'));
  frame.previousElementSibling?.remove();
  const view = frame.contentWindow as typeof window;
  // Firefox replaces a new frame's document once more.
  if (view.document.readyState !== 'complete') await new Promise((resolve) => frame.addEventListener('load', resolve));
  const sheetOf = (text: string) => {
    const sheet = new view.CSSStyleSheet();
    sheet.replaceSync(text);
    return sheet;
  };
  view.document.title = title;
  view.document.adoptedStyleSheets = [sheetOf(PAGE)];
  const root = view.document.body.attachShadow({ mode: 'open' });
  root.adoptedStyleSheets = styles.map(({ cssText }) => sheetOf(cssText));
  root.append(view.document.importNode(content, true));
  await Promise.allSettled([...root.querySelectorAll('img')].map((image) => image.decode()));
  view.print();
}
