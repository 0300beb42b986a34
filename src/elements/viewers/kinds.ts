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
} satisfies Record<string, Kind>;

type KindName = keyof typeof KINDS;

/** The first match counts. */
const BY_MEDIA_TYPE: [RegExp, KindName][] = [
  [/^text\/|[/+](json|xml|yaml)$/, 'text'],
  [/^application\/(x-)?(javascript|typescript|sql|sh|toml|yaml|ndjson|jsonl|graphql|tex|httpd-php)$/, 'text'],
  [/^image\/(a?png|jpe?g|gif|webp|avif|bmp|x-icon|vnd\.microsoft\.icon)$/, 'image'],
  [/^(audio|video)\//, 'media'],
];

const BY_EXTENSION: [RegExp, KindName][] = [
  [/^(txt|text|log|csv|tsv|ndjson|conf|cfg|rst|readme|licen[cs]e)$/, 'text'],
  [/^(a?png|jpe?g|gif|webp|avif|bmp|ico)$/, 'image'],
  [/^(mp3|wav|og[agv]|opus|flac|m4[av]|aac|mp4|webm|mov)$/, 'media'],
];

/** In lower case, or the whole name if it has no dot, as `Dockerfile` has not. */
const extensionOf = (fileName: string) => fileName.slice(fileName.lastIndexOf('.') + 1).toLowerCase();

/** A media type without its parameters. */
export const essenceOf = (mediaType = ''): string => mediaType.replace(/;.*/s, '').trim().toLowerCase();

/** The grammar that colours a file, if there is one. */
export function languageOf({ fileName, mediaType }: FileLabel): string | undefined {
  const subtype = essenceOf(mediaType).replace(/^.*[/+](x-)?/, '');
  return [extensionOf(fileName), subtype].map(grammarName).find((name) => GRAMMARS.has(name));
}

const lookUp = (table: [RegExp, KindName][], key: string) => table.find(([pattern]) => pattern.test(key))?.[1];

/** The media type decides. Where it says nothing, or only "text", the name does. */
export function kindOf(file: FileLabel): Kind | undefined {
  const type = essenceOf(file.mediaType);
  const named = lookUp(BY_EXTENSION, extensionOf(file.fileName)) ?? (languageOf(file) ? 'text' : undefined);
  const byName: Kind | undefined = named && KINDS[named];
  // Tables of media types take TypeScript's extension for that of a video stream.
  if (['', 'application/octet-stream', 'video/mp2t'].includes(type)) return byName;
  if (type === 'text/plain' && byName?.hasSource) return byName;
  const typed = lookUp(BY_MEDIA_TYPE, type);
  return typed && KINDS[typed];
}

export const isText = (kind: Kind | undefined): boolean => kind === KINDS.text || Boolean(kind?.hasSource);
