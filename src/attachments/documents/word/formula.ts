import { grouped } from '../marks.js';
import { child, children, valueAt, type XmlElement } from '../office/xml.js';

/** An equation on one line, as in `x^2+(a+b)/2`. */
export function formulaText(element?: XmlElement): string {
  if (!element) return '';
  const part = (name: string) => formulaText(child(element, name));
  const script = (sign: string, name: string) => {
    const text = part(name);
    return text && `${sign}(${text})`;
  };
  const scripts = () => script('_', 'sub') + script('^', 'sup');
  const all = (name: string, separator: string) => children(element, name).map(formulaText).join(separator);
  const setting = (name: string) => valueAt(element, `${element.name}Pr`, name);

  switch (element.name) {
    case 't':
      return element.text;
    case 'del':
      return '';
    case 'f':
      return `(${grouped(part('num'))}${setting('type') === 'noBar' ? ' over ' : '/'}${grouped(part('den'))})`;
    case 'sSup':
    case 'sSub':
    case 'sSubSup':
      return part('e') + scripts();
    case 'sPre':
      return scripts() + part('e');
    case 'rad':
      return `${script('root', 'deg') || '√'}(${part('e')})`;
    case 'nary':
      return `${setting('chr') ?? '∫'}${scripts()} ${part('e')}`;
    case 'd':
      return (setting('begChr') ?? '(') + all('e', setting('sepChr') ?? '|') + (setting('endChr') ?? ')');
    case 'func':
      return `${part('fName')} ${part('e')}`;
    case 'limLow':
      return part('e') + script('_', 'lim');
    case 'limUpp':
      return part('e') + script('^', 'lim');
    case 'acc':
      return grouped(part('e')) + (setting('chr') ?? '\u0302');
    case 'bar':
      return `${grouped(part('e'))}\u0305`;
    case 'm':
      return `[${all('mr', '; ')}]`;
    case 'mr':
      return all('e', ', ');
    case 'eqArr':
      return all('e', '; ');
    default:
      return element.children.map(formulaText).join('');
  }
}
