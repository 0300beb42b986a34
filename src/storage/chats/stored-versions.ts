import type { Message } from '../../chat/messages.js';
import type { VersionList } from '../../chat/versions.js';
import { sameJson, toJson } from './json.js';
import { filesOf } from './pages.js';
import { withoutPreamble } from './preamble.js';

/** The first `shared` messages of an earlier version, or with no `base` of the transcript, and then its own. */
interface Difference {
  base?: number;
  shared: number;
  messages: Message[];
}

export interface EncodedVersions {
  json: string;
  /** The artifacts that the versions' own messages refer to. */
  files: string[];
}

function sharedLength(a: readonly Message[], b: readonly Message[]): number {
  const length = a.findIndex((message, index) => !sameJson(message, b[index]));
  return length < 0 ? a.length : length;
}

/** The result holds for as long as `transcript` is only added to. */
export function encodeVersions({ all, position }: VersionList, transcript: readonly Message[]): EncodedVersions {
  const current = withoutPreamble(transcript);
  const versions = all.map((version, index) => (index === position ? [] : withoutPreamble(version)));
  const differences = versions.map((version, index): Difference => {
    let best: Omit<Difference, 'messages'> = { shared: sharedLength(version, current) };
    for (const [base, earlier] of versions.slice(0, index).entries()) {
      const shared = sharedLength(version, earlier);
      if (shared > best.shared) best = { base, shared };
    }
    return { ...best, messages: version.slice(best.shared) };
  });
  // Message by message, since `toJson` can leave out the details of only the value that it is given.
  const texts = differences.map(
    ({ messages, ...start }) => `${toJson(start).slice(0, -1)},"messages":[${messages.map(toJson).join()}]}`,
  );
  return {
    json: `{"position":${position},"differences":[${texts.join()}]}`,
    files: filesOf(differences.flatMap(({ messages }) => messages)),
  };
}

/** Every version gets the first `offset` messages of `transcript` as its preamble. */
export function decodeVersions(json: string, transcript: readonly Message[], offset: number): VersionList {
  const { position, differences } = JSON.parse(json) as { position: number; differences: Difference[] };
  const all: Message[][] = [];
  for (const { base = -1, shared, messages } of differences) {
    all.push((all[base] ?? transcript).slice(0, offset + shared).concat(messages));
  }
  return { all, position };
}
