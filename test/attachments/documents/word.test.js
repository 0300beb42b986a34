import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { OfficePackage } from '../../../src/attachments/documents/office/package.js';
import { joinSections } from '../../../src/attachments/documents/protocol.js';
import { numeral } from '../../../src/attachments/documents/word/numerals.js';
import { readDocx } from '../../../src/attachments/documents/word/read.js';
import { docx, paragraph } from '../../support/documents.js';

const read = async (bytes) =>
  joinSections(readDocx(await OfficePackage.open(new Blob([bytes]))), { maxLength: 1e6 }, () => {});
const fixture = (name) => read(readFileSync(new URL(`../../fixtures/documents/${name}`, import.meta.url)));
const run = (text, properties = '') => `<w:r><w:rPr>${properties}</w:rPr><w:t>${text}</w:t></w:r>`;
const mark = (type, data = '') => `<w:r><w:fldChar w:fldCharType="${type}">${data}</w:fldChar></w:r>`;
const field = (instruction, result) =>
  `${mark('begin')}<w:r><w:instrText>${instruction}</w:instrText></w:r>${result}${mark('end')}`;
const RAISED = '<w:vertAlign w:val="superscript"/>';

test('fields and struck-out prices as Word saves them', async () => {
  assert.equal(await fixture('fields.docx'), 'Dear Ms Keller, you owe 4,711 euro.\nTable 3: Costs');
  assert.equal(await fixture('strike.docx'), 'Price: ~~100~~80 EUR');
});

const PARAGRAPHS = {
  'a field within an instruction': [
    field('IF', field('REF a', mark('separate') + run('1')) + mark('separate') + run('yes')),
    'yes',
  ],
  'a link as a field': [field('HYPERLINK "https://a.example"', mark('separate') + run('A')), 'A (https://a.example)'],
  'a link': [`<w:hyperlink r:id="r1">${run('here')}</w:hyperlink>`, 'here (https://example.org/?a=1&b=2)'],
  'a ticked box': [mark('begin', '<w:ffData><w:checkBox><w:checked/></w:checkBox></w:ffData>') + mark('end'), '☒'],
  'runs that are struck out together': [
    run('1', '<w:dstrike/>') + run('0 ', '<w:rStyle w:val="Old"/>') + run('8', '<w:strike w:val="0"/>'),
    '~~10~~ 8',
  ],
  'tracked changes': [`<w:del><w:r><w:delText>5</w:delText></w:r></w:del><w:ins>${run('7')}</w:ins>`, '[Deleted: 5]7'],
  'hidden text': [run('1') + run('2', '<w:vanish/>'), '1[Hidden: 2]'],
  'raised and lowered digits': [
    run('10') + run('2', RAISED) + run('5 or 101') + run('2', '<w:vertAlign w:val="subscript"/>'),
    '10^(2)5 or 101_2',
  ],
  'every kind of break': [
    '<w:r><w:t>1</w:t><w:cr/><w:t>2</w:t><w:br w:type="page"/><w:t>3</w:t><w:ptab/><w:t>4</w:t><w:noBreakHyphen/><w:t>5</w:t></w:r>',
    '1\n2\n3\t4-5',
  ],
  'symbols and entities': [`<w:r><w:sym w:font="Symbol" w:char="F0B3"/></w:r>${run('5 &#x1F600;')}`, '≥5 😀'],
  'elements that only wrap text': [
    ['smartTag', 'customXml', 'dir', 'moveTo', 'future'].map((name) => `<w:${name}>${run('a')}</w:${name}>`).join(''),
    'aaaaa',
  ],
  'a reading above a word': [
    `<w:r><w:ruby><w:rt>${run('かん')}</w:rt><w:rubyBase>${run('漢')}</w:rubyBase></w:ruby></w:r>`,
    '漢(かん)',
  ],
  'a text box, once': [
    `${run('1')}<mc:AlternateContent>${['Choice', 'Fallback']
      .map((name) => `<mc:${name}><w:txbxContent>${paragraph('2')}</w:txbxContent></mc:${name}>`)
      .join('')}</mc:AlternateContent>${run('3')}`,
    '1\n[Text box: 2]\n3',
  ],
  'a fraction and a power': [
    '<m:oMath><m:f><m:num><m:t>a+1</m:t></m:num><m:den><m:sSup><m:e><m:t>2</m:t></m:e><m:sup><m:t>3</m:t></m:sup></m:sSup></m:den></m:f></m:oMath>',
    '[Formula: ((a+1)/(2^(3)))]',
  ],
  'a chart': ['<w:r><c:chart r:id="r2"/></w:r>', '[Chart: North = 4]'],
};
const parts = {
  styles: `<w:style w:styleId="Old"><w:basedOn w:val="Struck"/></w:style>
    <w:style w:styleId="Struck"><w:basedOn w:val="Old"/><w:rPr><w:strike/></w:rPr></w:style>`,
  chart: '<ser><cat><pt idx="0"><v>North</v></pt></cat><val><pt idx="0"><v>4</v></pt></val></ser>',
};
for (const [name, [content, text]] of Object.entries(PARAGRAPHS)) {
  test(`keeps ${name}`, async () => assert.equal(await read(docx(`<w:p>${content}</w:p>`, parts)), text));
}

test('numbers lists and headings as Word does', async () => {
  const level = (index, format, text, more = '') =>
    `<w:lvl w:ilvl="${index}"><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/>${more}</w:lvl>`;
  const use = (id, more = '') => `<w:num w:numId="${id}"><w:abstractNumId w:val="0"/>${more}</w:num>`;
  const numbering = `<w:abstractNum w:abstractNumId="0">${level(0, 'upperRoman', '%1.')}${level(1, 'lowerLetter', '%1.%2)')}
    ${level(2, 'bullet', 'o')}</w:abstractNum>${use(1)}
    ${use(2, '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="9"/></w:lvlOverride>')}`;
  const numbered = (id, index) => `<w:numPr><w:ilvl w:val="${index}"/><w:numId w:val="${id}"/></w:numPr>`;
  const styles = `<w:style w:styleId="H"><w:name w:val="heading 1"/><w:pPr>${numbered(1, 0)}</w:pPr></w:style>`;
  const heading = '<w:pStyle w:val="H"/>';
  const items = [heading, numbered(1, 1), numbered(1, 2), numbered(1, 1), heading, numbered(1, 1)];
  items.push(heading + numbered(0, 0), numbered(2, 0), numbered(2, 0));
  const body = items.map((properties) => `<w:p><w:pPr>${properties}</w:pPr>${run('x')}</w:p>`).join('');
  assert.equal(
    await read(docx(body, { numbering, styles })),
    '# I. x\n  I.a) x\n    - x\n  I.b) x\n# II. x\n  II.a) x\n# x\nIX. x\nX. x',
  );
  assert.deepEqual(
    [numeral(28, 'upperLetter'), numeral(21, 'chineseCountingThousand'), numeral(22, 'ordinal'), numeral(7, 'new')],
    ['BB', '二十一', '22nd', '7'],
  );
});

test('keeps each cell in its column, and its numbers apart', async () => {
  const cell = (content, properties = '') => `<w:tc><w:tcPr>${properties}</w:tcPr>${content}</w:tc>`;
  const table = `<w:tbl><w:tr>${cell(paragraph('a|b'), '<w:gridSpan w:val="2"/>')}${cell(paragraph('c'))}</w:tr>
    <w:tr><w:trPr><w:gridBefore w:val="2"/></w:trPr><w:sdt>${cell(paragraph('100') + paragraph('200'))}</w:sdt></w:tr></w:tbl>`;
  assert.equal(await read(docx(table)), '| a\\|b |  | c |\n|  |  | 100; 200 |');
});
