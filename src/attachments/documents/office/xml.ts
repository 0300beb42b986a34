import { decodeXML } from 'entities/decode';
import { Parser } from 'saxen';

// Names lose their prefixes here, because each program that writes Office files chooses its own.

export type Attributes = Partial<Record<string, string>>;

export interface XmlListener {
  open(name: string, attributes: () => Attributes): void;
  text(text: string): void;
  close(name: string): void;
}

export interface XmlElement {
  name: string;
  attributes: Attributes;
  children: XmlElement[];
  /** The text directly inside it. */
  text: string;
}

const localName = (name: string) => name.slice(name.indexOf(':') + 1);
const decode = (text: string) => (text.includes('&') ? decodeXML(text) : text);

/** Where two differ only in their prefix, as `id` and `r:id` do, the one that has it is kept. */
function toAttributes(written: Record<string, string>): Attributes {
  const attributes: Attributes = {};
  for (const name in written) {
    const local = localName(name);
    if (name.startsWith('xmlns') || (local === name && local in attributes)) continue;
    attributes[local] = decode(written[name] ?? '');
  }
  return attributes;
}

/** Takes XML in pieces, which may be cut anywhere. */
export const xmlParser = (listener: XmlListener): Parser =>
  new Parser()
    .on('openTag', (name, attributes) => listener.open(localName(name), () => toAttributes(attributes())))
    .on('text', (text) => listener.text(decode(text)))
    .on('cdata', (text) => listener.text(text))
    .on('closeTag', (name) => listener.close(localName(name)));

export const emptyElement = (): XmlElement => ({ name: '', attributes: {}, children: [], text: '' });

export class TreeBuilder implements XmlListener {
  readonly #open = [emptyElement()];

  get root(): XmlElement | undefined {
    return this.#open[0]?.children[0];
  }

  open(name: string, attributes: () => Attributes): void {
    const element = { name, attributes: attributes(), children: [], text: '' };
    this.#open.at(-1)?.children.push(element);
    this.#open.push(element);
  }

  text(text: string): void {
    const element = this.#open.at(-1);
    if (element) element.text += text;
  }

  close(): void {
    this.#open.pop();
  }
}

/** The first element at the end of a path of names. */
export function child(from: XmlElement | undefined, ...path: string[]): XmlElement | undefined {
  return path.reduce((element, name) => element?.children.find((each) => each.name === name), from);
}

export const children = (from: XmlElement | undefined, name: string): XmlElement[] =>
  from?.children.filter((element) => element.name === name) ?? [];

/** The outermost elements of this name, at any depth. */
export const descendants = (from: XmlElement | undefined, name: string): XmlElement[] =>
  from?.children.flatMap((element) => (element.name === name ? element : descendants(element, name))) ?? [];

/** Office keeps most properties in the `val` of an element. */
export const valueAt = (from: XmlElement | undefined, ...path: string[]): string | undefined =>
  child(from, ...path)?.attributes.val;

export const isTrue = (flag = ''): boolean => /^(1|true|on)$/i.test(flag.trim());

/** A switch such as `<w:strike/>` is on unless its value says otherwise. */
export const isOn = (element?: XmlElement): boolean => element !== undefined && isTrue(element.attributes.val ?? '1');
