import { CSV } from './media-type.js';

const OFFICE = 'application/vnd.openxmlformats-officedocument';

/** A general table would not do: it takes `.ts` for video and `.rs` for XML. */
const EXTENSIONS: Record<string, string> = {
  [CSV]: 'csv',
  'text/markdown': 'md markdown',
  'text/html': 'html htm',
  'text/vnd.mermaid': 'mmd mermaid',
  'text/css': 'css',
  'text/javascript': 'js mjs cjs',
  'text/plain': 'txt log tsv ts tsx jsx py r rb go rs java kt swift c h cpp cs php sh sql toml ini diff tex',
  'application/json': 'json',
  'application/xml': 'xml',
  'application/yaml': 'yaml yml',
  'application/pdf': 'pdf',
  'application/zip': 'zip',
  [`${OFFICE}.wordprocessingml.document`]: 'docx',
  [`${OFFICE}.spreadsheetml.sheet`]: 'xlsx',
  [`${OFFICE}.presentationml.presentation`]: 'pptx',
  'image/svg+xml': 'svg',
  'image/png': 'png',
  'image/jpeg': 'jpg jpeg',
  'image/gif': 'gif',
  'image/webp': 'webp',
  'image/avif': 'avif',
  'audio/mpeg': 'mp3',
  'audio/wav': 'wav',
  'audio/ogg': 'ogg',
  'audio/mp4': 'm4a',
  'video/mp4': 'mp4',
  'video/webm': 'webm',
};

/** In lower case and without the dot, or empty. */
export const extensionOf = (fileName: string): string => /\.(\w{1,10})$/.exec(fileName)?.[1]?.toLowerCase() ?? '';

/** The media type that a file's name suggests, if any. */
export function mediaTypeOfName(fileName: string): string | undefined {
  const extension = extensionOf(fileName);
  return Object.entries(EXTENSIONS).find(([, extensions]) => extensions.split(' ').includes(extension))?.[0];
}

/** Source code comes under any name, so a document that a model writes is plain text unless its name says more. */
export const documentTypeOf = (fileName: string): string => mediaTypeOfName(fileName) ?? 'text/plain';
