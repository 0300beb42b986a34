// The smallest files of each format that real readers accept.
import { strToU8, zipSync } from 'fflate';

const SCHEMAS = 'http://schemas.openxmlformats.org';
const RELATIONSHIPS = `${SCHEMAS}/officeDocument/2006/relationships`;
const WORD = `xmlns:w="${SCHEMAS}/wordprocessingml/2006/main" xmlns:m="${SCHEMAS}/officeDocument/2006/math"`;
const SHEET = `xmlns="${SCHEMAS}/spreadsheetml/2006/main" xmlns:r="${RELATIONSHIPS}"`;
const SLIDE = `xmlns:p="${SCHEMAS}/presentationml/2006/main" xmlns:a="${SCHEMAS}/drawingml/2006/main" xmlns:r="${RELATIONSHIPS}"`;

export const zip = (parts) => zipSync(Object.fromEntries(Object.entries(parts).map(([k, xml]) => [k, strToU8(xml)])));

export const relationships = (targets) =>
  `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${targets
    .map(([type, target], index) => `<Relationship Id="r${index}" Type="${RELATIONSHIPS}/${type}" Target="${target}"/>`)
    .join('')}</Relationships>`;

export const paragraph = (text) => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`;

export const docx = (body, { header = '', footnote = '', styles = '', numbering = '', chart = '' } = {}) =>
  zip({
    'word/_rels/document.xml.rels': relationships([
      ['header', 'header1.xml'],
      ['hyperlink', 'https://example.org/?a=1&amp;b=2'],
      ['chart', 'charts/chart1.xml'],
    ]),
    'word/styles.xml': `<w:styles ${WORD}>${styles}</w:styles>`,
    'word/numbering.xml': `<w:numbering ${WORD}>${numbering}</w:numbering>`,
    'word/charts/chart1.xml': `<chartSpace>${chart}</chartSpace>`,
    'word/document.xml': `<w:document ${WORD}><w:body>${body}</w:body></w:document>`,
    'word/header1.xml': `<w:hdr ${WORD}>${paragraph(header)}</w:hdr>`,
    'word/footnotes.xml': `<w:footnotes ${WORD}><w:footnote w:id="1">${paragraph(footnote)}</w:footnote></w:footnotes>`,
  });

/** Rows of a sheet, from their values. `[value, style]` gives a number a style, and `null` leaves a cell out. */
export function sheetRows(...rows) {
  const cell = (value) => {
    if (value === null) return '<c/>';
    if (typeof value === 'string') return `<c t="inlineStr"><is><t>${value}</t></is></c>`;
    const [number, style = 0] = [value].flat();
    return `<c s="${style}"><v>${number}</v></c>`;
  };
  return rows.map((row) => `<row>${row.map(cell).join('')}</row>`).join('');
}

/**
 * `sheets` maps a name to the XML of its rows. Style 1 is a date, style 2 a time, and `formats` follow from 3 on.
 * `after` is XML that follows each sheet's rows.
 */
export function xlsx(sheets, { formats = [], properties = '', after = '', parts = {} } = {}) {
  const names = Object.keys(sheets);
  const list = names.map((name, index) => `<sheet name="${name}" sheetId="${index + 1}" r:id="r${index}"/>`);
  const worksheet = (name) => `<worksheet ${SHEET}><sheetData>${sheets[name]}</sheetData>${after}</worksheet>`;
  const codes = formats.map((code, index) => `<numFmt numFmtId="${164 + index}" formatCode='${code}'/>`);
  const styles = [0, 14, 21, ...formats.map((_, index) => 164 + index)].map((id) => `<xf numFmtId="${id}"/>`);
  return zip({
    'xl/workbook.xml': `<workbook ${SHEET}><workbookPr ${properties}/><sheets>${list.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships(names.map((_, index) => ['worksheet', `worksheets/s${index}.xml`])),
    'xl/styles.xml': `<styleSheet ${SHEET}><numFmts>${codes.join('')}</numFmts><cellXfs>${styles.join('')}</cellXfs></styleSheet>`,
    ...Object.fromEntries(names.map((name, index) => [`xl/worksheets/s${index}.xml`, worksheet(name)])),
    ...parts,
  });
}

/** Each slide is its text and its notes. The files are numbered against the order of the show. */
export function pptx(slides) {
  const page = (text) => `<p:sld ${SLIDE}><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:sld>`;
  const ids = slides.map((_, index) => `<p:sldId id="${256 + index}" r:id="r${index}"/>`);
  const parts = slides.flatMap(([text, notes = ''], index) => {
    const number = slides.length - index;
    return [
      [`ppt/slides/slide${number}.xml`, page(text)],
      [`ppt/slides/_rels/slide${number}.xml.rels`, relationships([['notesSlide', `../notes/n${number}.xml`]])],
      [`ppt/notes/n${number}.xml`, page(notes)],
    ];
  });
  return zip({
    'ppt/presentation.xml': `<p:presentation ${SLIDE}><p:sldIdLst>${ids.join('')}</p:sldIdLst></p:presentation>`,
    'ppt/_rels/presentation.xml.rels': relationships(
      slides.map((_, index) => ['slide', `slides/slide${slides.length - index}.xml`]),
    ),
    ...Object.fromEntries(parts),
  });
}

const HELVETICA = '<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>';
/** Not embedded and without a Unicode table, as many Chinese documents have it. */
const SONG = `<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[
<</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>
/FontDescriptor<</Type/FontDescriptor/FontName/STSong-Light/Flags 6>>>>]>>`;
const PASSWORD = `/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<${'ab'.repeat(32)}>/U<${'cd'.repeat(32)}>>>/ID[<01><01>]`;

/** `pages` holds the text of each page, or its pieces as `[text, x, y, size]` in the order of drawing. */
export function pdf(pages, { chinese = false, locked = false, annotations = '', turned = false, drawing = '' } = {}) {
  const hex = (line) => [...line].map((letter) => letter.charCodeAt(0).toString(16).padStart(4, '0')).join('');
  const show = (line) => `${chinese ? `<${hex(line)}>` : `(${line})`} Tj T*`;
  const draw = ([text, x, y, size = 10]) => {
    const place = turned ? `0 1 -1 0 ${595 - y} ${x} Tm` : `${x} ${y} Td`;
    return `BT /F ${size} Tf 12 TL ${place} ${text.split('\n').map(show).join(' ')} ET`;
  };
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, index) => `${4 + index * 2} 0 R`).join(' ')}]>>`,
    chinese ? SONG : HELVETICA,
    ...pages.flatMap((text, index) => {
      const pieces = typeof text === 'string' ? [[text, 20, 800]] : text;
      const content = [...pieces.map(draw), drawing].join('\n');
      return [
        `<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>/Contents ${5 + index * 2} 0 R/Annots[${annotations}]>>`,
        `<</Length ${content.length}>>\nstream\n${content}\nendstream`,
      ];
    }),
  ];
  let file = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  objects.forEach((object, index) => {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  });
  return `${file}${table}trailer\n<</Size ${objects.length + 1}/Root 1 0 R${locked ? PASSWORD : ''}>>\nstartxref\n${file.length}\n%%EOF`;
}

/** An image of noise, which does not compress. Needs a browser. */
export function image(width, height, type = 'image/png') {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const pixels = new ImageData(width, height);
  const words = new Uint32Array(pixels.data.buffer);
  for (let index = 0, seed = 1; index < words.length; index++) {
    seed = (seed * 48_271) % 0x7fffffff;
    words[index] = seed | 0xff000000;
  }
  canvas.getContext('2d').putImageData(pixels, 0, 0);
  return new Promise((resolve) => canvas.toBlob(resolve, type));
}
