import { render } from 'lit';
import { Directive, directive } from 'lit/directive.js';
import type { Rendered } from './options.js';

class CustomContent extends Directive {
  #container?: HTMLElement;
  #inputs: unknown[] = [];

  /**
   * Shows what a host's renderer returns, calling it again only when `inputs` change.
   * It renders into its own container, so that a template which throws can fall back too.
   */
  render(inputs: unknown[], renderer: () => Rendered, fallback: () => unknown): unknown {
    if (inputs.some((input, index) => input !== this.#inputs[index])) {
      this.#inputs = inputs;
      this.#container = this.#draw(renderer);
    }
    return this.#container ?? fallback();
  }

  #draw(renderer: () => Rendered): HTMLElement | undefined {
    try {
      const content = renderer();
      if (content === undefined) return undefined;
      const container = this.#container ?? document.createElement('div');
      render(content, container);
      return container;
    } catch (error) {
      console.error(error);
      return undefined;
    }
  }
}

export const customContent = directive(CustomContent);
