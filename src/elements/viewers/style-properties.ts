import { nothing } from 'lit';
import { Directive, directive, type DirectiveResult, type ElementPart } from 'lit/directive.js';

type Properties = Readonly<Record<string, string>>;

class StyleProperties extends Directive {
  render(): unknown {
    return nothing;
  }

  override update({ element }: ElementPart, [properties]: Properties[]): unknown {
    for (const [name, value] of Object.entries(properties ?? {}))
      (element as HTMLElement).style.setProperty(name, value);
    return nothing;
  }
}

/** Sets CSS properties on an element. Lit's `styleMap` first writes an attribute, which a strict CSP refuses. */
export const styleProperties: (properties: Properties) => DirectiveResult = directive(StyleProperties);
