import type { Section } from '../protocol.js';
import { textWithCompanions } from './drawing.js';
import type { OfficePackage } from './package.js';
import { child, children } from './xml.js';

/** Slides in the order of the show, which their file names do not give. */
export async function* readPptx(office: OfficePackage): AsyncGenerator<Section> {
  const main = await office.mainPath('ppt/presentation.xml');
  const paths = new Map((await office.relationships(main)).map(({ id, target }) => [id, target]));
  const slides = children(child(await office.tree(main, 'presentation'), 'sldIdLst'), 'sldId');
  for (const [index, { attributes }] of slides.entries()) {
    const path = paths.get(attributes.id ?? '') ?? '';
    const texts = await textWithCompanions(office, path, await office.tree(path, 'sld'));
    yield { heading: `Slide ${index + 1}`, text: texts.join('\n'), share: (index + 1) / slides.length };
  }
}
