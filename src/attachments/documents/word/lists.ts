import { child, children, isOn, valueAt, type XmlElement } from '../office/xml.js';
import { numeral } from './numerals.js';
import { inherited, type Styles } from './styles.js';

const LEVELS = 9;

interface List {
  levels: (XmlElement | undefined)[];
  /** The last number of each level. Lists with one definition share it, and so go on from each other. */
  counts: (number | undefined)[];
  /** Where levels start anew, until their first item has been seen. */
  restarts: Map<number, number>;
}

const atLevel = (elements: XmlElement[], level: number) =>
  elements.find(({ attributes }) => Number(attributes.ilvl) === level);

const startOf = (level?: XmlElement) => Number(valueAt(level, 'start') ?? 0);

/** Counts list items as Word does. Their numbers are not in the file, though the text may refer to them. */
export class Lists {
  readonly #lists = new Map<string | undefined, List>();

  constructor(numbering: XmlElement | undefined, styles: Styles) {
    const uses = new Map(children(numbering, 'num').map((use) => [use.attributes.numId, use]));
    const definitions = new Map(
      children(numbering, 'abstractNum').map((each) => [each.attributes.abstractNumId, each]),
    );
    const definitionOf = (id?: string) => definitions.get(valueAt(uses.get(id), 'abstractNumId'));
    const countsByDefinition = new Map<XmlElement | undefined, List['counts']>();

    for (const [id, use] of uses) {
      const [linkedStyle] = styles.chain(valueAt(definitionOf(id), 'numStyleLink'));
      const definition = definitionOf(valueAt(linkedStyle, 'pPr', 'numPr', 'numId') ?? id);
      const counts = countsByDefinition.get(definition) ?? [];
      countsByDefinition.set(definition, counts);

      const list: List = { levels: [], counts, restarts: new Map() };
      for (let level = 0; level < LEVELS; level++) {
        const override = atLevel(children(use, 'lvlOverride'), level);
        list.levels.push(child(override, 'lvl') ?? atLevel(children(definition, 'lvl'), level));
        const start = valueAt(override, 'startOverride');
        if (start !== undefined) list.restarts.set(level, Number(start));
      }
      this.#lists.set(id, list);
    }
  }

  /** Counts a paragraph, given with its styles, and returns its indented number or bullet. Empty outside a list. */
  next(sources: readonly XmlElement[]): string {
    const list = this.#lists.get(inherited(sources, 'pPr', 'numPr', 'numId')?.attributes.val);
    if (!list) return '';
    const index = levelOf(list, sources);
    const level = list.levels[index];
    if (!level) return '';
    count(list, index);
    const label = valueAt(level, 'numFmt') === 'bullet' ? '-' : labelOf(list, level);
    return label && `${'  '.repeat(index)}${label} `;
  }
}

/** A level may name the style whose paragraphs belong to it. */
function levelOf({ levels }: List, sources: readonly XmlElement[]): number {
  for (const source of sources) {
    const own = valueAt(source, 'pPr', 'numPr', 'ilvl');
    if (own !== undefined) return Number(own);
    const { styleId } = source.attributes;
    const linked = styleId ? levels.findIndex((level) => valueAt(level, 'pStyle') === styleId) : -1;
    if (linked >= 0) return linked;
  }
  return 0;
}

function count({ levels, counts, restarts }: List, index: number): void {
  const last = counts[index];
  counts[index] = restarts.get(index) ?? (last === undefined ? startOf(levels[index]) : last + 1);
  restarts.delete(index);
  for (const [other, level] of levels.entries()) {
    if (other < index) counts[other] ??= startOf(level);
    else if (other > index && index < Number(valueAt(level, 'lvlRestart') ?? LEVELS)) counts[other] = undefined;
  }
}

/** Fills in a pattern such as `%1.%2)`. */
function labelOf({ levels, counts }: List, level: XmlElement): string {
  const inDigits = isOn(child(level, 'isLgl'));
  const label = (valueAt(level, 'lvlText') ?? '').replace(/%([1-9])/g, (_, digit: string) => {
    const index = Number(digit) - 1;
    const format = inDigits ? 'decimal' : valueAt(levels[index], 'numFmt');
    return numeral(counts[index] ?? startOf(levels[index]), format);
  });
  return label.trim();
}
