// Runs in a worker, where a parser that is led astray can be ended.
import { parse, serialize, type DefaultTreeAdapterTypes as Tree } from 'parse5';
import { ViewerProblem } from '../problem.js';
import type { Size } from '../zoom.js';
import { disarm, type Findings } from './disarm.js';
import { runningPage } from './running-page.js';

export interface MarkupElement {
  tag: string;
  namespace: string;
  attributes: { name: string; value: string; namespace?: string }[];
  children: (MarkupElement | string)[];
}

/** A disarmed page or picture, for `<viewer-frame>`. */
export interface Markup extends Findings {
  root: MarkupElement;
}

export type Drawing = Markup & Size;

const PIXELS_PER: Partial<Record<string, number>> = {
  '': 1,
  px: 1,
  pt: 96 / 72,
  pc: 16,
  em: 16,
  in: 96,
  cm: 96 / 2.54,
  mm: 96 / 25.4,
};
const UNSTATED_SIZE = { width: 800, height: 600 };

function toPlain({ tagName, namespaceURI, attrs, childNodes }: Tree.Element): MarkupElement {
  const children = childNodes.flatMap((node): MarkupElement['children'] => {
    if ('tagName' in node) return [toPlain(node)];
    return 'value' in node ? [node.value] : [];
  });
  return { tag: tagName, namespace: namespaceURI, attributes: attrs, children };
}

function firstOf(tag: string, parent: Tree.ParentNode): Tree.Element | undefined {
  for (const node of parent.childNodes) {
    const found = 'tagName' in node && (node.tagName === tag ? node : firstOf(tag, node));
    if (found) return found;
  }
  return undefined;
}

function read(text: string, rootTag: string): Markup {
  const document = parse(text, { scriptingEnabled: false });
  const findings = disarm(document, { keepScripts: false });
  const root = firstOf(rootTag, document);
  if (!root) throw new ViewerProblem('damaged');
  return { ...findings, root: toPlain(root) };
}

export const readPage = (text: string): Markup => read(text, 'html');

/** The `srcdoc` of the frame in which a page runs. */
export function toRunnable(text: string): string {
  const document = parse(text);
  disarm(document, { keepScripts: true });
  return runningPage(serialize(document));
}

function pixelsOf(length = ''): number {
  const [, number, unit = ''] = /^([\d.]+(?:e\+?\d+)?)(\w*)$/.exec(length.trim()) ?? [];
  return Number(number) * (PIXELS_PER[unit] ?? 0) || 0;
}

/** Gives the picture a `viewBox` if it has none, so that it scales with its frame. */
export function readSvg(text: string, isUnfinished = false): Drawing {
  // The parser of HTML knows no prefixes, and forgives a file that breaks off.
  const unprefixed = text.replace(/<(\/?)svg:/g, '<$1');
  if (!isUnfinished && !/<\/svg\s*>|<svg[^<>]*\/>/.test(unprefixed)) throw new ViewerProblem('damaged');
  const markup = read(unprefixed, 'svg');
  const { attributes } = markup.root;
  const stated = (name: string) => attributes.find((each) => each.name === name)?.value;
  const [, , boxWidth = 0, boxHeight = 0] =
    stated('viewBox')
      ?.trim()
      .split(/[\s,]+/)
      .map(Number) ?? [];
  const box = boxWidth > 0 && boxHeight > 0 ? { width: boxWidth, height: boxHeight } : undefined;
  const shape = box ?? UNSTATED_SIZE;
  const statedHeight = pixelsOf(stated('height'));
  const width = pixelsOf(stated('width')) || (statedHeight * shape.width) / shape.height || shape.width;
  const height = statedHeight || (width * shape.height) / shape.width;
  if (!box) attributes.push({ name: 'viewBox', value: `0 0 ${width} ${height}` });
  return { ...markup, width, height };
}
