import type { Parts } from './package.js';
import type { Section } from './protocol.js';
import { elements, plainText } from './xml.js';

/** The parts that belong to a slide and hold text, by the last word of their relationship type. */
const COMPANIONS: Partial<Record<string, string>> = {
  diagramData: 'Diagram',
  notesSlide: 'Notes',
  comments: 'Comments',
};

function xmlAt(parts: Parts, path = ''): string {
  const xml = parts.get(path);
  if (xml === undefined) throw new Error(`The presentation lacks ${path}`);
  return xml;
}

function relationships(parts: Parts, from: string) {
  const xml = parts.get(from.replace(/[^/]+$/, '_rels/$&.rels'));
  return (xml ? elements(xml, 'Relationship') : [])
    .filter(({ TargetMode }) => TargetMode !== 'External')
    .map(({ Id, Type = '', Target = '' }) => ({
      id: Id,
      type: Type.slice(Type.lastIndexOf('/') + 1),
      path: new URL(Target, `zip:/${from}`).pathname.slice(1),
    }));
}

/** Slides in the order of the show, which their file names do not give. */
export function* readPptx(parts: Parts): Generator<Section> {
  const main = 'ppt/presentation.xml';
  const paths = new Map(relationships(parts, main).map(({ id, path }) => [id, path]));
  const slides = elements(xmlAt(parts, main), 'sldId').map((slide) => paths.get(slide['r:id']) ?? '');
  for (const [index, slide] of slides.entries()) {
    const companions = relationships(parts, slide).map(({ type, path }) => {
      const label = COMPANIONS[type];
      const text = label && plainText(xmlAt(parts, path)).trim();
      return text ? `${label}: ${text}\n` : '';
    });
    yield { heading: `Slide ${index + 1}`, text: plainText(xmlAt(parts, slide)) + companions.join('') };
  }
}
