// A frame's policy stops what a page loads. It does not stop a link that is followed, nor the connections that a
// browser opens ahead of need, so whatever names an address is taken out here.
import { html, type DefaultTreeAdapterTypes as Tree, type Token } from 'parse5';

const REMOVED = new Set(['base', 'embed', 'fencedframe', 'frame', 'frameset', 'iframe', 'link', 'meta', 'object']);
const ANIMATIONS = new Set(['set', 'animate']);
const SOURCES = new Set(['src', 'srcset', 'poster', 'background', 'href']);
const DROPPED = new Set(['action', 'formaction', 'ping', 'target', 'download', 'attributionsrc', 'base', 'xml:base']);
/** Browsers flatten what is nested deeper. */
const DEEPEST = 512;
/** A fragment that no element has, so that a link keeps its look and goes nowhere. */
const NOWHERE = '#-';

export interface Findings {
  hasScripts: boolean;
  /** It wants pictures, styles or scripts that are not inside it. */
  hasRemoteParts: boolean;
}

const valueOf = ({ attrs }: Tree.Element, name: string) => attrs.find((each) => each.name === name)?.value ?? '';
const isScriptUrl = (value: string) => /^\s*javascript:/i.test(value);

/** Takes from a parsed page all that could reach the network, and its scripts too unless they are to run. */
export function disarm(root: Tree.ParentNode, { keepScripts }: { keepScripts: boolean }): Findings {
  const findings = { hasScripts: false, hasRemoteParts: false };

  function keeps(element: Tree.Element): boolean {
    const { tagName } = element;
    if (tagName === 'script') {
      findings.hasScripts ||= !/json/i.test(valueOf(element, 'type'));
      findings.hasRemoteParts ||= valueOf(element, 'src') !== '';
      return keepScripts;
    }
    if (tagName === 'iframe' || /stylesheet/i.test(valueOf(element, 'rel'))) findings.hasRemoteParts = true;
    if (ANIMATIONS.has(tagName)) return !/href/i.test(valueOf(element, 'attributeName'));
    return !REMOVED.has(tagName);
  }

  function disarmLink(link: Token.Attribute, element: Tree.Element): Token.Attribute[] {
    const isInternal = link.value.startsWith('#');
    const fragment = isInternal ? link.value : NOWHERE;
    // A bare fragment would be resolved against the host's address. A running page is given a base instead.
    const target = { ...link, value: keepScripts ? fragment : `about:srcdoc${fragment}` };
    return isInternal || valueOf(element, 'title') ? [target] : [target, { name: 'title', value: link.value }];
  }

  function disarmAttribute(attribute: Token.Attribute, element: Tree.Element): Token.Attribute[] {
    const { name, value } = attribute;
    if (name.startsWith('on') || (name === 'href' && isScriptUrl(value))) {
      findings.hasScripts = true;
      return keepScripts ? [attribute] : [];
    }
    // These names would shadow members of the frame's document, which the viewer uses.
    if (name === 'name' && !keepScripts && ['img', 'form'].includes(element.tagName)) return [];
    if (!SOURCES.has(name)) return DROPPED.has(name) ? [] : [attribute];
    const isLink = name === 'href' && (element.tagName === 'a' || element.namespaceURI !== html.NS.SVG);
    if (isLink) return disarmLink(attribute, element);
    if (name === 'href' && value.startsWith('#')) return [attribute];
    if (name !== 'srcset' && /^\s*data:/i.test(value)) return [attribute];
    findings.hasRemoteParts ||= value !== '';
    return [];
  }

  function visit(parent: Tree.ParentNode, depth: number): void {
    parent.childNodes = parent.childNodes.filter((node) => !('tagName' in node) || (depth < DEEPEST && keeps(node)));
    for (const node of parent.childNodes) {
      if (!('tagName' in node)) continue;
      node.attrs = node.attrs.flatMap((attribute) => disarmAttribute(attribute, node));
      visit('content' in node ? node.content : node, depth + 1);
    }
  }

  visit(root, 0);
  return findings;
}
