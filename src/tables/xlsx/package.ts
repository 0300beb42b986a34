// The fixed parts of a SpreadsheetML package (ECMA-376).

const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const MEDIA = 'application/vnd.openxmlformats';

/** Indexes into `cellXfs` below. */
export const STYLE = { text: 1, header: 2, date: 3, datetime: 4, time: 5, duration: 6, percent: 7, finePercent: 8 };

const font = (weight: string) => `<font>${weight}<sz val="11"/><name val="Calibri"/></font>`;
const format = (numberFormat: number, fontId = 0) =>
  `<xf numFmtId="${numberFormat}" fontId="${fontId}" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>`;

const STYLES = `<styleSheet ${MAIN}>
<numFmts count="3"><numFmt numFmtId="164" formatCode="yyyy\\-mm\\-dd"/><numFmt numFmtId="165" formatCode="yyyy\\-mm\\-dd\\ hh:mm:ss"/><numFmt numFmtId="166" formatCode="hh:mm:ss"/></numFmts>
<fonts count="2">${font('')}${font('<b/>')}</fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="9">${format(0)}${format(49)}${format(49, 1)}${format(164)}${format(165)}${format(166)}${format(46)}${format(9)}${format(10)}</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>`;

export const sheetPath = (sheet: number): string => `xl/worksheets/sheet${sheet}.xml`;

/** Every file but the sheets, by path. */
export function packageFiles(sheetCount: number): [path: string, xml: string][] {
  const forSheets = (write: (sheet: number) => string) =>
    Array.from({ length: sheetCount }, (_, index) => write(index + 1)).join('');
  const typeOf = (path: string, kind: string) =>
    `<Override PartName="/${path}" ContentType="${MEDIA}-officedocument.spreadsheetml.${kind}+xml"/>`;
  const relation = (id: string, kind: string, path: string) =>
    `<Relationship Id="${id}" Type="${RELATIONS}/${kind}" Target="${path}"/>`;
  const relations = (list: string) =>
    `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${list}</Relationships>`;

  const files = {
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="${MEDIA}-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>
${typeOf('xl/workbook.xml', 'sheet.main')}${typeOf('xl/styles.xml', 'styles')}
${forSheets((sheet) => typeOf(sheetPath(sheet), 'worksheet'))}</Types>`,
    '_rels/.rels': relations(relation('rId1', 'officeDocument', 'xl/workbook.xml')),
    'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${RELATIONS}"><bookViews><workbookView/></bookViews><sheets>
${forSheets((sheet) => `<sheet name="Sheet${sheet}" sheetId="${sheet}" r:id="rId${sheet}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relations(
      forSheets((sheet) => relation(`rId${sheet}`, 'worksheet', `worksheets/sheet${sheet}.xml`)) +
        relation(`rId${sheetCount + 1}`, 'styles', 'styles.xml'),
    ),
    'xl/styles.xml': STYLES,
  };
  return Object.entries(files).map(([path, xml]) => [path, DECLARATION + xml]);
}

/** A sheet up to its first row, which is frozen. Widths are in characters. */
export function sheetStart(widths: number[]): string {
  const columns = widths.map((width, at) => `<col min="${at + 1}" max="${at + 1}" width="${width}" customWidth="1"/>`);
  return `${DECLARATION}<worksheet ${MAIN}><sheetViews><sheetView workbookViewId="0">
<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>
${columns.length ? `<cols>${columns.join('')}</cols>` : ''}<sheetData>`;
}

export const SHEET_END = '</sheetData></worksheet>';
