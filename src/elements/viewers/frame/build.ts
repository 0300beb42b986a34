import type { MarkupElement } from './markup.js';

const HTML = 'http://www.w3.org/1999/xhtml';

/** A parser takes names that the DOM refuses, such as `@click`. They mean nothing to a page without scripts. */
function unlessRefused<Result>(act: () => Result): Result | undefined {
  try {
    return act();
  } catch {
    return undefined;
  }
}

/**
 * Makes `root` the content of a frame. Styles go in through the CSS object model, since the frame inherits the host's
 * policy, which may forbid `<style>` and `style=""`. `ownStyles` come before those of the markup.
 */
export function buildInto(view: typeof window, root: MarkupElement, ownStyles: string): void {
  const { document } = view;
  const sheets: CSSStyleSheet[] = [];

  function addSheet(text: string, media?: string): void {
    const sheet = new view.CSSStyleSheet({ media });
    sheet.replaceSync(text);
    sheets.push(sheet);
  }

  function build({ tag, namespace, attributes, children }: MarkupElement): Element {
    const element = unlessRefused(() => document.createElementNS(namespace, tag)) ?? document.createElement('span');
    if (tag === 'style') {
      const text = children.filter((child) => typeof child === 'string').join('');
      addSheet(text, attributes.find(({ name }) => name === 'media')?.value);
      return document.createElementNS(HTML, 'template');
    }
    for (const { name, value, namespace } of attributes) {
      unlessRefused(() => {
        if (name === 'style') (element as HTMLElement).style.cssText = value;
        else if (namespace) element.setAttributeNS(namespace, name, value);
        else element.setAttribute(name, value);
      });
    }
    const content = document.createDocumentFragment();
    for (const child of children) content.append(typeof child === 'string' ? child : build(child));
    element.append(content);
    return element;
  }

  addSheet(ownStyles);
  const { scrollX, scrollY } = view;
  document.documentElement.replaceWith(build(root));
  document.adoptedStyleSheets = sheets;
  view.scrollTo({ left: scrollX, top: scrollY, behavior: 'instant' });
}
