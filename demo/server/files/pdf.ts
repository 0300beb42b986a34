// Enough of PDF for one page with a heading and a table. A real tool would use a library.

const COLUMN_STARTS = [56, 220, 380];

const textAt = (x: number, y: number, font: string, text: string) =>
  `BT ${font} Tf ${x} ${y} Td (${text.replace(/[\\()]/g, '\\$&')}) Tj ET`;

/** The first row is the header. Text is limited to Latin-1. */
export function tablePdf(heading: string, rows: string[][]): Buffer {
  const cells = rows.flatMap((row, line) =>
    row.map((cell, at) => textAt(COLUMN_STARTS[at] ?? 0, 716 - line * 24, line === 0 ? '/Bold 11' : '/Plain 11', cell)),
  );
  const content = [textAt(56, 764, '/Bold 22', heading), '0.5 w 56 708 m 539 708 l S', ...cells].join('\n');
  const font = (name: string) => `<< /Type /Font /Subtype /Type1 /BaseFont /${name} /Encoding /WinAnsiEncoding >>`;
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    '<< /Type /Pages /Kids [3 0 R] /Count 1 >>',
    '<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents 4 0 R /Resources << /Font << /Plain 5 0 R /Bold 6 0 R >> >> >>',
    `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
    font('Helvetica'),
    font('Helvetica-Bold'),
  ];

  let file = '%PDF-1.4\n';
  let index = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [at, object] of objects.entries()) {
    index += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + index + trailer, 'latin1');
}
