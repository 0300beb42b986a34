/** What pdf.js needs for Chinese, Japanese and Korean fonts that bring no Unicode table, as `data:` URLs by path. */
export const characterMaps = import.meta.glob<string>(
  ['../../../node_modules/pdfjs-dist/cmaps/*.bcmap', '!**/*-UTF8-*', '!**/*-UTF32-*'],
  { query: '?url&inline', import: 'default', eager: true, exhaustive: true },
);
