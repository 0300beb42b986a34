// What a media type says of a file.

export const CSV = 'text/csv';
export const CHART = 'application/vnd.agent-interface.chart+json';
export const UNKNOWN_TYPE = 'application/octet-stream';

const MEDIA_TYPE = /^[\w!#$&^.+-]{1,127}\/[\w!#$&^.+-]{1,127}(?: *;[ -~]{0,200})?$/;
const TEXT_TYPE =
  /^text\/|[/+](?:json|xml|yaml)$|^application\/(?:x-)?(?:javascript|typescript|sql|toml|sh|ndjson|jsonl)$/;

/** Whether a value has the form `type/subtype`, with or without parameters. It is then safe in a header. */
export const isMediaType = (value: unknown): value is string => typeof value === 'string' && MEDIA_TYPE.test(value);

/** `type/subtype` alone, in lower case. A reference without a media type is a CSV file. */
export const essenceOf = (mediaType = CSV): string => mediaType.replace(/\s*;.*/s, '').toLowerCase();

export const isTable = ({ mediaType }: { mediaType?: string }): boolean => essenceOf(mediaType) === CSV;

export const isChart = ({ mediaType }: { mediaType?: string }): boolean => essenceOf(mediaType) === CHART;

export const isTextType = (mediaType: string): boolean => TEXT_TYPE.test(essenceOf(mediaType));

export const isWebPage = (mediaType: string): boolean => /^(text\/html|application\/xhtml)/i.test(mediaType);

/** The types that are gzipped in transit. No such file is itself gzip, so a client can always tell. */
export const mayBeCompressed = (mediaType: string): boolean => /^(text\/|application\/json)/i.test(mediaType);
