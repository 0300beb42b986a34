declare const __VERSION__: string;

const VERSION = Symbol.for('agent-interface.version');

/** Like Lit's `@customElement`, but safe when the library is loaded twice. */
export const define =
  (tag: keyof HTMLElementTagNameMap) =>
  (element: CustomElementConstructor): void => {
    const existing = customElements.get(tag);
    if (!existing) {
      customElements.define(tag, Object.assign(element, { [VERSION]: __VERSION__ }));
    } else if (!(VERSION in existing)) {
      throw new Error(`agent-interface cannot register <${tag}>: another library on this page has taken that name.`);
    } else if (existing[VERSION] !== __VERSION__) {
      console.warn(`agent-interface ${__VERSION__} is loaded, but <${tag}> is from ${String(existing[VERSION])}.`);
    }
  };
