import { LIMITS } from '../../limits.js';
import { Refusal } from '../../refusal.js';
import { onOneLine } from '../marks.js';
import { textWithCompanions } from '../office/drawing.js';
import { OfficePackage } from '../office/package.js';
import { child, children, descendants, isTrue } from '../office/xml.js';
import type { OnProgress, Sheet, WorkbookRequest } from '../protocol.js';
import { numberReadersOf, SharedStrings, SheetCells, toRange, type Book } from './cells.js';
import { toTable } from './sheet-table.js';
import { stackedTables } from './stacked-tables.js';

/** What lies on a sheet beside its cells: charts, text boxes, comments and the headers of marked tables. */
async function surroundingsOf(
  office: OfficePackage,
  path: string,
): Promise<{ remarks: string[]; namesRows: number[] }> {
  const remarks: string[] = [];
  const namesRows: number[] = [];
  for (const { type, target } of await office.relationships(path)) {
    if (!['drawing', 'comments', 'table'].includes(type)) continue;
    const root = await office.optionalTree(target);
    const { ref, headerRowCount } = root?.attributes ?? {};
    if (type === 'table' && ref && headerRowCount !== '0') namesRows.push(toRange(ref).top);
    if (type === 'drawing') remarks.push(...(await textWithCompanions(office, target, root)));
    for (const comment of children(child(root, 'commentList'), 'comment')) {
      const runs = descendants(comment, 't').map(({ text }) => text);
      remarks.push(`Comment on ${comment.attributes.ref}: ${runs.join('')}`);
    }
  }
  return { remarks: remarks.map(onOneLine), namesRows };
}

/** Every sheet, in the order of its tab. One with several tables is given once for each. */
export async function readWorkbook(
  { file, sheets: answers }: WorkbookRequest,
  onProgress: OnProgress,
): Promise<Sheet[]> {
  const office = await OfficePackage.open(file);
  const main = await office.mainPath('xl/workbook.xml');
  const workbook = await office.tree(main, 'workbook');
  const relationships = await office.relationships(main);
  const pathOf = (kind: string) => relationships.find(({ type }) => type === kind)?.target ?? `xl/${kind}.xml`;
  const tabs = children(child(workbook, 'sheets'), 'sheet').flatMap(({ attributes: { name = '', id, state } }) => {
    // A macro's tab has no part.
    if (!id) return [];
    const part = relationships.find((relationship) => relationship.id === id);
    if (!part) throw new Error(`The workbook lacks the sheet ${name}`);
    return { name, isHidden: state !== undefined && state !== 'visible', path: part.target };
  });
  if (tabs.length > LIMITS.sheets) throw new Refusal('too-many-sheets', { limit: LIMITS.sheets });

  const stringsPath = pathOf('sharedStrings');
  const totalBytes = tabs.reduce((sum, { path }) => sum + office.sizeOf(path), office.sizeOf(stringsPath));
  let readBytes = 0;
  const onBytes = (count: number) => onProgress((readBytes += count) / totalBytes);

  const shared = new SharedStrings();
  if (office.has(stringsPath)) await office.stream(stringsPath, shared, onBytes);
  const date1904 = isTrue(child(workbook, 'workbookPr')?.attributes.date1904);
  const numberReaders = numberReadersOf(await office.optionalTree(pathOf('styles')), date1904);
  const book: Book = { strings: shared.strings, numberReaders, cellCount: 0 };

  const sheets: Sheet[] = [];
  for (const { name, isHidden, path } of tabs) {
    const cells = new SheetCells(book);
    await office.stream(path, cells, onBytes);
    const { remarks, namesRows } = await surroundingsOf(office, path);
    const { merges, filtered } = cells;
    for (const [index, rows] of stackedTables(cells.rows).entries()) {
      const table = toTable({ rows, merges, filtered }, book, { namesRows, answers: answers?.[sheets.length] });
      if (index === 0) sheets.push({ name, isHidden, remarks, table });
      else sheets.push({ name: `${name}, A${rows[0]?.number}`, isHidden, remarks: [], table });
    }
  }
  return sheets;
}
