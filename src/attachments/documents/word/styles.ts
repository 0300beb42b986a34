import { child, children, valueAt, type XmlElement } from '../office/xml.js';

/** Also ends a chain of styles that are based on each other. */
const MAX_DEPTH = 20;

export class Styles {
  readonly #byId: Map<string | undefined, XmlElement>;

  constructor(root?: XmlElement) {
    this.#byId = new Map(children(root, 'style').map((style) => [style.attributes.styleId, style]));
  }

  /** A style, and then those that it is based on. */
  chain(id?: string): XmlElement[] {
    const chain: XmlElement[] = [];
    while (id !== undefined && chain.length < MAX_DEPTH) {
      const style = this.#byId.get(id);
      if (style) chain.push(style);
      id = valueAt(style, 'basedOn');
    }
    return chain;
  }
}

/** A property from the first of these runs, paragraphs and styles that sets it. */
export function inherited(sources: readonly XmlElement[], ...path: string[]): XmlElement | undefined {
  for (const source of sources) {
    const property = child(source, ...path);
    if (property) return property;
  }
}
