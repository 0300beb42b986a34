// What the view shows. It is worked out anew from the chat, so that it follows the selected branch.

import { documentTypeOf } from '../../../artifacts/extensions.js';
import { artifactsOf } from '../../../artifacts/extract.js';
import { isTable, isTextType } from '../../../artifacts/media-type.js';
import { keyOf, type ArtifactReference } from '../../../artifacts/reference.js';
import type { Chat } from '../../../chat/chat.js';
import type { ToolStatus } from '../../../chat/tool-steps.js';
import { Catalogue, type Item, type Version } from '../catalogue.js';

/** A call of `write_document`, by its reply and its position among that reply's calls. */
export interface Writing {
  rowId: string;
  step: number;
}

/** A document as far as the model has written it. */
export interface Manuscript {
  fileName: string;
  mediaType: string;
  text: string;
  status: ToolStatus;
}

/** The document that a call has written so far, or the artifact that it has become. Nothing if its reply has gone. */
export function outcomeOf(chat: Chat, { rowId, step }: Writing): Manuscript | ArtifactReference | undefined {
  const row = chat.transcript.allRows.findLast(({ id }) => id === rowId);
  const { call, status } = (row && chat.toolSteps(row)[step]) ?? {};
  if (!row || !call || !status) return undefined;
  const result = row.resultAt(step);
  const [artifact] = result ? artifactsOf(result) : [];
  if (artifact) return artifact;
  const { fileName, content } = { ...call.arguments };
  const name = typeof fileName === 'string' ? fileName : '';
  const type = documentTypeOf(name);
  const mediaType = isTextType(type) && !isTable({ mediaType: type }) ? type : 'text/plain';
  return { fileName: name, mediaType, text: typeof content === 'string' ? content : '', status };
}

/** Keeps the reader on one file while versions are added and branches are switched. */
export class Place {
  item?: Item;
  /** An earlier version that the reader has turned to. Without one, the latest is shown. */
  #pinned?: string;

  constructor(chat: Chat | undefined, artifact: ArtifactReference) {
    this.item = chat && Catalogue.of(chat).itemOf(artifact);
    this.turnTo(artifact);
  }

  /** From 0. */
  get position(): number {
    const versions = this.item?.versions ?? [];
    const pinned = versions.findIndex(({ artifact }) => keyOf(artifact) === this.#pinned);
    return pinned < 0 ? versions.length - 1 : pinned;
  }

  get version(): Version | undefined {
    return this.item?.versions[this.position];
  }

  turnTo(artifact: ArtifactReference): void {
    const isLatest = this.item && keyOf(this.item.latest.artifact) === keyOf(artifact);
    this.#pinned = isLatest ? undefined : keyOf(artifact);
  }

  /** Finds the file on today's path. Another branch may have written its own under the same name. */
  follow(catalogue: Catalogue): void {
    const first = this.item?.versions[0]?.artifact;
    if (!first) return;
    const namesake = () => catalogue.items.find(({ latest }) => latest.artifact.fileName === first.fileName);
    this.item = catalogue.itemOf(first) ?? namesake();
  }
}
