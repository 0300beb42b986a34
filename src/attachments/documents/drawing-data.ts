/** What pdf.js needs to draw some pages, as `data:` URLs by path: the symbol fonts, and the decoders of scans. */
export const drawingData = import.meta.glob<string>(
  [
    '../../../node_modules/pdfjs-dist/standard_fonts/Foxit{Symbol,Dingbats}.pfb',
    '../../../node_modules/pdfjs-dist/wasm/{jbig2,openjpeg}.wasm',
  ],
  { query: '?url&inline', import: 'default', eager: true, exhaustive: true },
);
