import { Directive, directive, type DirectiveResult } from 'lit/directive.js';
import type { FileLabel, Kind } from './kinds.js';
import { ViewerProblem } from './problem.js';

interface Properties extends FileLabel {
  body: string | Blob;
  streaming?: boolean;
  earlier?: string;
}

type OnProblem = (problem: ViewerProblem) => void;

class ViewerOf extends Directive {
  #current?: { element: HTMLElement; key: unknown };

  render({ tag, load }: Kind, properties: Properties, onProblem: OnProblem): Node {
    // A text may change in the element that it has. Other bytes get a new one.
    const key = typeof properties.body === 'string' ? properties.fileName : properties.body;
    if (this.#current?.element.localName !== tag || this.#current.key !== key) {
      const element: HTMLElement = document.createElement(tag);
      const report: OnProblem = (problem) => element.isConnected && onProblem(problem);
      element.addEventListener('viewer-problem', ({ problem }) => report(problem));
      load().catch((cause: unknown) => report(new ViewerProblem('no-viewer', {}, { cause })));
      this.#current = { element, key };
    }
    return Object.assign(this.#current.element, properties);
  }
}

/** The element for a kind of file, which is loaded when it is first shown. */
export const viewerOf: (kind: Kind, properties: Properties, onProblem: OnProblem) => DirectiveResult =
  directive(ViewerOf);
