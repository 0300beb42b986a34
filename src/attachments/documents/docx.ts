import mammoth from 'mammoth';
import { Refusal } from '../refusal.js';
import { repack, type Parts } from './package.js';
import type { Section } from './protocol.js';
import { plainText } from './xml.js';

/** The fields of mammoth's document tree that matter to text. */
interface Node {
  type: string;
  children?: Node[];
  value?: string;
  styleName?: string | null;
  numbering?: { isOrdered: boolean; level: string } | null;
  verticalAlignment?: string;
  href?: string;
  altText?: string;
  checked?: boolean;
  colSpan?: number;
  commentId?: string;
}

interface DocumentNode extends Node {
  notes: { resolve(reference: Node): { body: Node[] } | null };
  comments: { commentId: string; body: Node[] }[];
}

function prefixOf({ styleName, numbering }: Node): string {
  const level = /^heading (\d)$/i.exec(styleName ?? '')?.[1];
  if (level) return `${'#'.repeat(Number(level))} `;
  return numbering ? `${'  '.repeat(Math.min(Number(numbering.level), 8))}- ` : '';
}

function textOf(document: DocumentNode): string {
  const all = (nodes: Node[] = []) => nodes.map(one).join('');
  const inline = (nodes?: Node[]) => all(nodes).trim().replaceAll('\n', ' ');

  function one(node: Node): string {
    switch (node.type) {
      case 'paragraph':
        return `${prefixOf(node)}${all(node.children)}\n`;
      case 'run':
        // 10² must not become 102.
        return (node.verticalAlignment === 'superscript' && node.children?.[0]?.value ? '^' : '') + all(node.children);
      case 'tab':
        return '\t';
      case 'break':
        return '\n';
      case 'tableRow':
        return `${all(node.children)}|\n`;
      case 'tableCell':
        return `| ${inline(node.children)} ${'| '.repeat(Math.min(node.colSpan ?? 1, 63) - 1)}`;
      case 'hyperlink':
        return all(node.children) + (node.href ? ` (${node.href})` : '');
      case 'checkbox':
        return node.checked ? '☒' : '☐';
      case 'image':
        return node.altText ? `[Picture: ${node.altText}]` : '';
      case 'noteReference':
        return ` [Note: ${inline(document.notes.resolve(node)?.body)}]`;
      case 'commentReference':
        return ` [Comment: ${inline(document.comments.find(({ commentId }) => commentId === node.commentId)?.body)}]`;
      default:
        return node.value ?? all(node.children);
    }
  }
  return one(document);
}

/**
 * mammoth skips formulas, and drops the cells below a vertical merge, which would move the rest of their row.
 * It also misses superscripts that LibreOffice saves as raised text.
 */
const keepAllText = (xml: string) =>
  xml
    .replace(/<w:position w:val="(?:[6-9]|\d\d)"\/>(?=<w:sz )/g, '<w:vertAlign w:val="superscript"/>')
    .replace(/<w:vMerge\b[^>]*\/>/g, '')
    .replace(/<m:oMath[ >][^]*?<\/m:oMath>/g, (formula) => {
      const symbols = formula.match(/(?<=<m:t(?: [^>]*)?>)[^<]+/g) ?? [];
      return `<w:r><w:t>[Formula, without its layout: ${symbols.join(' ')}]</w:t></w:r>`;
    })
    .replace(/<\/?m:oMathPara\b[^>]*>/g, '');

export async function* readDocx(parts: Parts, maxLength: number): AsyncGenerator<Section> {
  // Counted first, because mammoth takes seconds to build the tree of a long document.
  if (plainText(parts.get('word/document.xml') ?? '<none/>').length > maxLength) {
    throw new Refusal('too-long', { limit: maxLength });
  }

  let body = '';
  const transformDocument = (document: DocumentNode) => {
    body = textOf(document);
    // Leaves mammoth nothing to turn into HTML.
    return { ...document, children: [] };
  };
  await mammoth.convertToHtml({ arrayBuffer: repack(parts, keepAllText) }, { transformDocument });
  yield { text: body };

  const margins = [...parts].filter(([path]) => /^word\/(header|footer)\d*\.xml$/.test(path));
  const text = [...new Set(margins.map(([, xml]) => plainText(xml).trim()))].join('\n');
  if (text.trim()) yield { heading: 'Page headers and footers', text };
}
