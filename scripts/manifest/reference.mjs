const INTRODUCTION = `<!-- Generated from the JSDoc in src/elements by \`npm run manifest\`. -->

# Elements

Importing \`agent-interface\` registers these elements. Every option can be set as a property, before or after the
element is upgraded, and those with an attribute also from HTML. \`custom-elements.json\` has the same facts for editors
and tools. [Frameworks and host pages](frameworks.md) shows how to bind them.`;

const oneLine = (text = '') => text.replace(/\s+/g, ' ').trim();
const code = (text) => (text ? `\`${text}\`` : '');
const row = (cells) => `| ${cells.map((cell) => oneLine(cell).replaceAll('|', '\\|')).join(' | ')} |`;
const typeOf = ({ type }) => type?.text.replace(/ \| undefined$/, '');

const table = (header, items = [], cells) =>
  items.length > 0 ? [header, header.map(() => '---'), ...items.map(cells)].map(row).join('\n') : [];

function signature({ name, parameters = [], return: result }) {
  const list = parameters.map(
    (parameter) => `${parameter.name}${parameter.optional || parameter.default ? '?' : ''}: ${typeOf(parameter)}`,
  );
  return `${name}(${list.join(', ')}): ${result?.type.text ?? 'void'}`;
}

function section({ tagName, name, description, members, slots, events, cssParts, cssProperties }) {
  const ofKind = (kind) => members.filter((member) => member.kind === kind);
  const named = (item) => [code(item.name) || '(default)', item.description];
  const typed = (item) => [code(typeOf(item)), item.description];
  return [
    `## \`<${tagName}>\``,
    description,
    `Class: ${code(name)}.`,
    table(['Property', 'Attribute', 'Type', 'Description'], ofKind('field'), (field) => [
      code(field.name),
      code(field.attribute),
      ...typed(field),
    ]),
    table(['Method', 'Description'], ofKind('method'), (method) => [code(signature(method)), method.description]),
    table(['Event', 'Type', 'Description'], events, (event) => [code(event.name), ...typed(event)]),
    table(['Slot', 'Description'], slots, named),
    table(['CSS part', 'Description'], cssParts, named),
    table(['CSS property', 'Description'], cssProperties, named),
  ].flat();
}

/** The text of docs/elements.md. */
export const reference = (elements) => `${[INTRODUCTION, ...elements.flatMap(section)].join('\n\n')}\n`;
