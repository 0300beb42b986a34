import { companionText } from '../office/drawing.js';
import type { OfficePackage } from '../office/package.js';
import { children, type XmlElement } from '../office/xml.js';
import type { Section } from '../protocol.js';
import { Lists } from './lists.js';
import { PartReader } from './part-reader.js';
import { Styles } from './styles.js';

const NOTE_KINDS = ['footnote', 'endnote', 'comment'];

async function relatedTo(office: OfficePackage, path: string): Promise<Map<string, string>> {
  const related = new Map<string, string>();
  for (const relationship of await office.relationships(path)) {
    const { id, type, target } = relationship;
    if (type === 'hyperlink') related.set(id, target);
    else if (type === 'chart' || type === 'diagramData') related.set(id, await companionText(office, relationship));
  }
  return related;
}

/** The body, with each note and comment where it is referred to, and then the page headers and footers. */
export async function* readDocx(office: OfficePackage): AsyncGenerator<Section> {
  const main = await office.mainPath('word/document.xml');
  const document = await office.tree(main, 'document');
  const relationships = await office.relationships(main);
  const pathOf = (kind: string) => relationships.find(({ type }) => type === kind)?.target ?? `word/${kind}.xml`;

  const styles = new Styles(await office.optionalTree(pathOf('styles')));
  const numbering = await office.optionalTree(pathOf('numbering'));
  const notes = new Map<string, string>();
  const noteFor = ({ name, attributes }: XmlElement) => {
    const key = `${name} ${attributes.id}`;
    const text = notes.get(key) ?? '';
    notes.delete(key);
    return text;
  };
  const readerOf = async (path: string) =>
    new PartReader({ styles, lists: new Lists(numbering, styles), related: await relatedTo(office, path), noteFor });

  for (const kind of NOTE_KINDS) {
    const path = pathOf(`${kind}s`);
    const reader = await readerOf(path);
    for (const note of children(await office.optionalTree(path), kind)) {
      notes.set(`${kind}Reference ${note.attributes.id}`, reader.textOf(note));
    }
  }
  yield { text: (await readerOf(main)).textOf(document).replace(/\n{3,}/g, '\n\n') };

  const margins = new Set<string>();
  for (const { target } of relationships.filter(({ type }) => type === 'header' || type === 'footer')) {
    const margin = await office.optionalTree(target);
    if (margin) margins.add((await readerOf(target)).textOf(margin).trim());
  }
  margins.delete('');
  if (margins.size > 0) yield { heading: 'Page headers and footers', text: [...margins].join('\n') };
}
