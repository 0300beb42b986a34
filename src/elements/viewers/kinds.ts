import { mediaTypeOfName } from '../../artifacts/extensions.js';
import { essenceOf, isTextType, UNKNOWN_TYPE } from '../../artifacts/media-type.js';
import { grammarName, GRAMMARS } from '../../markdown/lazy/grammars.js';

export interface FileLabel {
  fileName: string;
  /** Absent means that the name tells. */
  mediaType?: string;
}

/** A kind of file, and the element that shows it. */
export interface Kind {
  tag: keyof HTMLElementTagNameMap;
  load: () => Promise<unknown>;
  /** The largest file that it shows, in bytes. */
  limit: number;
  /** It is drawn from text, which can be shown in its place. */
  hasSource?: boolean;
}

const MB = 1_000_000;

export const KINDS = {
  text: { tag: 'viewer-text', load: () => import('./text/text-viewer.js'), limit: 200 * MB },
  image: { tag: 'viewer-image', load: () => import('./picture/image-viewer.js'), limit: 100 * MB },
  media: { tag: 'viewer-media', load: () => import('./media-viewer.js'), limit: 500 * MB },
  pdf: { tag: 'viewer-pdf', load: () => import('./pdf/pdf-viewer.js'), limit: 200 * MB },
  markdown: { tag: 'viewer-markdown', load: () => import('./markdown-viewer.js'), limit: 1 * MB, hasSource: true },
  json: { tag: 'viewer-json', load: () => import('./text/json-viewer.js'), limit: 20 * MB, hasSource: true },
  html: { tag: 'viewer-html', load: () => import('./frame/html-viewer.js'), limit: 10 * MB, hasSource: true },
  svg: { tag: 'viewer-svg', load: () => import('./picture/svg-viewer.js'), limit: 10 * MB, hasSource: true },
  diagram: { tag: 'viewer-diagram', load: () => import('./diagram/diagram-viewer.js'), limit: 1 * MB, hasSource: true },
} satisfies Record<string, Kind>;

export const DIFF: Kind = { tag: 'viewer-diff', load: () => import('./diff/diff-viewer.js'), limit: 2 * MB };

type KindName = keyof typeof KINDS;

/** The first match counts. */
const BY_MEDIA_TYPE: [RegExp, KindName][] = [
  [/^text\/(x-)?markdown$/, 'markdown'],
  [/^(text\/html|application\/xhtml\+xml)$/, 'html'],
  [/^image\/svg\+xml$/, 'svg'],
  [/^(text|application)\/(vnd\.|x-)?mermaid$/, 'diagram'],
  [/^application\/(x-)?pdf$/, 'pdf'],
  [/[/+]json$/, 'json'],
  [/^image\/(a?png|jpe?g|gif|webp|avif|bmp|x-icon|vnd\.microsoft\.icon)$/, 'image'],
  [/^(audio|video)\//, 'media'],
];

/** Names that `mediaTypeOfName` does not know. */
const BY_EXTENSION: [RegExp, KindName][] = [
  [/^(text|ndjson|conf|cfg|rst|readme|licen[cs]e)$/, 'text'],
  [/^(apng|bmp|ico)$/, 'image'],
  [/^(og[av]|opus|flac|m4v|aac|mov)$/, 'media'],
];

/** In lower case, or the whole name if it has no dot, as `Dockerfile` has not. */
const endingOf = (fileName: string) => fileName.slice(fileName.lastIndexOf('.') + 1).toLowerCase();

/** The grammar that colours a file, if there is one. */
export function languageOf({ fileName, mediaType }: FileLabel): string | undefined {
  const subtype = essenceOf(mediaType ?? '').replace(/^.*[/+](x-)?/, '');
  return [endingOf(fileName), subtype].map(grammarName).find((name) => GRAMMARS.has(name));
}

const lookUp = (table: [RegExp, KindName][], key: string) => table.find(([pattern]) => pattern.test(key))?.[1];

const kindOfType = (type: string) => lookUp(BY_MEDIA_TYPE, type) ?? (isTextType(type) ? 'text' : undefined);

/** The file's media type without parameters. Where that says nothing, the name tells. */
export function typeOf({ fileName, mediaType = UNKNOWN_TYPE }: FileLabel): string {
  const type = essenceOf(mediaType);
  // General tables of media types take TypeScript's extension for that of a video stream.
  return ['', UNKNOWN_TYPE, 'video/mp2t'].includes(type) ? (mediaTypeOfName(fileName) ?? UNKNOWN_TYPE) : type;
}

function guessKind(file: FileLabel, type: string): KindName | undefined {
  if (type === UNKNOWN_TYPE)
    return lookUp(BY_EXTENSION, endingOf(file.fileName)) ?? (languageOf(file) ? 'text' : undefined);
  // Many servers call Markdown and Mermaid plain text.
  const named = type === 'text/plain' ? mediaTypeOfName(file.fileName) : undefined;
  return kindOfType(named && isTextType(named) ? named : type);
}

export function kindOf(file: FileLabel): Kind | undefined {
  const name = guessKind(file, typeOf(file));
  return name && KINDS[name];
}

export const isText = (kind: Kind | undefined): boolean => kind === KINDS.text || Boolean(kind?.hasSource);
