import { codePoint as dingbat } from 'dingbat-to-unicode';
import { joinSpans, onOneLine, tableRow, type Mark, type Span } from '../marks.js';
import { child, descendants, isOn, valueAt, type XmlElement } from '../office/xml.js';
import { afterField, Fields } from './fields.js';
import { formulaText } from './formula.js';
import type { Lists } from './lists.js';
import { inherited, type Styles } from './styles.js';

const MAX_COLUMNS = 63;
/** In half points. A smaller shift only lines text up with its neighbours. */
const SCRIPT_SHIFT = 6;
/** Symbol fonts are addressed from here on, in Unicode's private area. */
const SYMBOL_BASE = 0xf000;

const CHARACTERS: Partial<Record<string, string>> = { tab: '\t', ptab: '\t', br: '\n', cr: '\n', noBreakHyphen: '-' };

export interface PartContext {
  styles: Styles;
  lists: Lists;
  /** By the id of their relationship: the addresses of links, and the text of charts and diagrams. */
  related: Map<string | undefined, string>;
  /** The text of the footnote, endnote or comment that an element refers to. */
  noteFor: (reference: XmlElement) => string;
}

/** What text takes from the elements around it. */
interface Surroundings {
  paragraphStyles: XmlElement[];
  mark?: Mark;
  font?: string;
}

const symbol = (font = '', code: number) =>
  dingbat(font, code >= SYMBOL_BASE ? code - SYMBOL_BASE : code)?.string ?? String.fromCharCode(code);

function markOf(sources: XmlElement[]): Mark | undefined {
  const property = (name: string) => inherited(sources, 'rPr', name);
  if (isOn(property('vanish'))) return 'hidden';
  if (isOn(property('strike')) || isOn(property('dstrike'))) return 'struck';
  const alignment = property('vertAlign')?.attributes.val;
  const shift = Number(property('position')?.attributes.val);
  if (alignment === 'superscript' || shift >= SCRIPT_SHIFT) return 'raised';
  if (alignment === 'subscript' || shift <= -SCRIPT_SHIFT) return 'lowered';
}

function headingOf(sources: XmlElement[]): string {
  const level = /^heading ([1-9])$/i.exec(inherited(sources, 'name')?.attributes.val ?? '')?.[1];
  return level ? `${'#'.repeat(Number(level))} ` : '';
}

const blankCells = (count: number) => Array<string>(Math.max(0, Math.min(count || 0, MAX_COLUMNS))).fill('');

/** Reads the body, a page header or the notes. It looks inside any element that it does not know, so no text is lost. */
export class PartReader {
  readonly #context: PartContext;
  readonly #fields = new Fields();

  constructor(context: PartContext) {
    this.#context = context;
  }

  textOf(element: XmlElement): string {
    return joinSpans(this.#inside(element, { paragraphStyles: [] }));
  }

  #inside(element: XmlElement | undefined, around: Surroundings): Span[] {
    return element?.children.flatMap((each) => this.#spansOf(each, around)) ?? [];
  }

  #spansOf(element: XmlElement, around: Surroundings): Span[] {
    const { name, attributes } = element;
    const shown = (text: string): Span[] => (this.#fields.inInstruction ? [] : [{ text, mark: around.mark }]);
    const aside = (label: string, text = ''): Span[] => (text ? [{ text: `[${label}: ${onOneLine(text)}]` }] : []);

    switch (name) {
      case 'p':
        return [{ text: `${this.#paragraph(element, around)}\n` }];
      case 'tr':
        return [{ text: `${this.#row(element)}\n` }];
      case 'tbl':
        return [...this.#inside(element, around), { text: '\n' }];
      case 'r':
        return this.#run(element, around);
      case 't':
      case 'delText':
        return shown(element.text.replace(/[\uf020-\uf0ff]/g, (code) => symbol(around.font, code.charCodeAt(0))));
      case 'sym':
        return shown(symbol(attributes.font, parseInt(attributes.char ?? '20', 16)));
      case 'del':
      case 'moveFrom':
        return this.#inside(element, { ...around, mark: 'deleted' });
      case 'instrText':
        this.#fields.instruct(element.text);
        return [];
      case 'fldChar':
        return [{ text: this.#fields.pass(element), mark: around.mark }];
      case 'fldSimple':
        return [...this.#inside(element, around), ...shown(afterField(attributes.instr))];
      case 'hyperlink': {
        const address = this.#context.related.get(attributes.id);
        return [...this.#inside(element, around), { text: address ? ` (${address})` : '' }];
      }
      case 'ruby': {
        const reading = joinSpans(this.#inside(child(element, 'rt'), around));
        return [...this.#inside(child(element, 'rubyBase'), around), ...shown(`(${reading})`)];
      }
      case 'footnoteReference':
      case 'endnoteReference':
        return [{ text: ' ' }, ...aside('Note', this.#context.noteFor(element))];
      case 'commentReference':
        return [{ text: ' ' }, ...aside('Comment', this.#context.noteFor(element))];
      case 'oMath':
        return aside('Formula', formulaText(element));
      case 'docPr':
        return aside('Picture', attributes.descr ?? attributes.title);
      case 'textpath':
        return aside('Text art', attributes.string);
      case 'txbxContent':
        return [{ text: `\n[Text box: ${this.textOf(element).trim()}]\n` }];
      case 'chart':
      case 'relIds': {
        const text = this.#context.related.get(attributes.id ?? attributes.dm);
        return text ? [{ text: `\n[${text}]\n` }] : [];
      }
      case 'altChunk':
        return [{ text: '[An embedded file, which was not read]\n' }];
      case 'AlternateContent':
        return this.#firstWithText(element, around);
      // Its tab stops are no tabs.
      case 'pPr':
        return [];
      default:
        return CHARACTERS[name] ? shown(CHARACTERS[name]) : this.#inside(element, around);
    }
  }

  #paragraph(paragraph: XmlElement, around: Surroundings): string {
    const paragraphStyles = this.#context.styles.chain(valueAt(paragraph, 'pPr', 'pStyle'));
    // Once the change is accepted, a deleted paragraph has no number.
    const isDeleted = child(paragraph, 'pPr', 'rPr', 'del') ?? child(paragraph, 'pPr', 'rPr', 'moveFrom');
    const number = isDeleted ? '' : this.#context.lists.next([paragraph, ...paragraphStyles]);
    const heading = headingOf(paragraphStyles);
    const text = joinSpans(this.#inside(paragraph, { ...around, paragraphStyles }));
    this.#fields.endParagraph();
    return (heading && text ? heading + number.trimStart() : number) + text;
  }

  #run(run: XmlElement, around: Surroundings): Span[] {
    const sources = [run, ...this.#context.styles.chain(valueAt(run, 'rPr', 'rStyle')), ...around.paragraphStyles];
    const font = inherited(sources, 'rPr', 'rFonts')?.attributes.ascii;
    return this.#inside(run, { ...around, font, mark: around.mark ?? markOf(sources) });
  }

  #row(row: XmlElement): string {
    const cells = descendants(row, 'tc').flatMap((cell) => [
      onOneLine(this.textOf(cell)),
      ...blankCells(Number(valueAt(cell, 'tcPr', 'gridSpan')) - 1),
    ]);
    return tableRow([...blankCells(Number(valueAt(row, 'trPr', 'gridBefore'))), ...cells]);
  }

  /** The alternatives show the same thing, for programs of different ages. */
  #firstWithText(alternatives: XmlElement, around: Surroundings): Span[] {
    for (const alternative of alternatives.children) {
      const spans = this.#inside(alternative, around);
      if (spans.some(({ text }) => text)) return spans;
    }
    return [];
  }
}
