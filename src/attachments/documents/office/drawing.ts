// The text of slides, diagrams, charts and text boxes, which all Office files write in the same way.
import { joinSpans, onOneLine, tableRow, type Mark, type Span } from '../marks.js';
import type { OfficePackage, Relationship } from './package.js';
import { child, children, descendants, type XmlElement } from './xml.js';

function markOf(run: XmlElement): Mark | undefined {
  const { strike = 'noStrike', baseline = '0' } = child(run, 'rPr')?.attributes ?? {};
  if (strike !== 'noStrike') return 'struck';
  const shift = parseFloat(baseline);
  if (shift) return shift > 0 ? 'raised' : 'lowered';
}

function spansOf(element: XmlElement, mark?: Mark): Span[] {
  if (element.name === 't') return [{ text: element.text, mark }];
  if (element.name === 'br') return [{ text: '\n' }];
  return element.children.flatMap((each) => spansOf(each, markOf(element)));
}

function linesOf(element: XmlElement): string[] {
  switch (element.name) {
    case 'p':
      return [joinSpans(spansOf(element))];
    case 'tr':
      return [tableRow(children(element, 'tc').map((cell) => onOneLine(drawingText(cell))))];
    case 'text':
      return [element.text + joinSpans(spansOf(element))];
    // It repeats what came just before it.
    case 'Fallback':
      return [];
    default:
      return element.children.flatMap(linesOf);
  }
}

/** A line for each paragraph or table row. */
export const drawingText = (root?: XmlElement): string => (root ? linesOf(root).filter(Boolean).join('\n') : '');

/** A chart's titles, and for each series the values that were saved with it. */
function chartText(chart?: XmlElement): string {
  const series = descendants(chart, 'ser').map((each) => {
    const pointsOf = (...names: string[]) => names.flatMap((name) => descendants(child(each, name), 'pt'));
    const valueOf = (point: XmlElement) => child(point, 'v')?.text ?? '';
    const labels = new Map(
      pointsOf('cat', 'xVal')
        .reverse()
        .map((point) => [point.attributes.idx, valueOf(point)]),
    );
    const values = pointsOf('val', 'yVal').map((point) =>
      [labels.get(point.attributes.idx), valueOf(point)].filter(Boolean).join(' = '),
    );
    const name = descendants(child(each, 'tx'), 'v')[0]?.text;
    return [name, values.join('; ')].filter(Boolean).join(': ');
  });
  return [drawingText(chart), ...series].filter(Boolean).join('\n');
}

const LABELS: Partial<Record<string, string>> = {
  chart: 'Chart',
  diagramData: 'Diagram',
  notesSlide: 'Notes',
  comments: 'Comments',
};

/** The labelled text of a part that belongs to a page, slide or sheet. Empty for a part of another kind. */
export async function companionText(office: OfficePackage, { type, target }: Relationship): Promise<string> {
  const label = LABELS[type];
  if (!label) return '';
  const root = await office.optionalTree(target);
  const text = (type === 'chart' ? chartText(root) : drawingText(root)).trim();
  return text && `${label}: ${text}`;
}

/** The text of a slide or of a sheet's drawing, and then that of its companions. */
export async function textWithCompanions(office: OfficePackage, path: string, root?: XmlElement): Promise<string[]> {
  const texts = [drawingText(root)];
  for (const relationship of await office.relationships(path)) texts.push(await companionText(office, relationship));
  return texts.filter(Boolean);
}
