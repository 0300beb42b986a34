import { Parser } from 'saxen';

const localName = (name: string) => name.slice(name.indexOf(':') + 1);

/** The attributes of each element with this local name. */
export function elements(xml: string, name: string): Partial<Record<string, string>>[] {
  const found: Record<string, string>[] = [];
  new Parser()
    .on('openTag', (tag, attributes) => {
      if (localName(tag) === name) found.push(attributes());
    })
    .parse(xml);
  return found;
}

/** The text of a slide, a page header or a formula: a line for each paragraph or table row. */
export function plainText(xml: string): string {
  let text = '';
  const open: string[] = [];
  new Parser()
    .on('openTag', (tag) => open.push(localName(tag)))
    .on('text', (value, decode) => {
      // A fallback repeats what came just before it.
      if (/^t(ext)?$/.test(open.at(-1) ?? '') && !open.includes('Fallback')) text += decode(value);
    })
    .on('closeTag', () => {
      const name = open.pop();
      if (name === 'p' || name === 'br' || name === 'text') text += open.includes('tc') ? ' ' : '\n';
      else if (name === 'tab' && open.at(-1) === 'r') text += '\t';
      else if (name === 'tc') text += '| ';
      else if (name === 'tr') text += '\n';
    })
    .parse(xml);
  return text.replace(/ \| \n/g, '\n').replace(/\n{2,}/g, '\n');
}
