import type { Message } from './messages.js';

export interface VersionList {
  /** The entry at `position` is only a placeholder: the session holds the version on show. */
  readonly all: readonly (readonly Message[])[];
  readonly position: number;
}

const NONE: VersionList = { all: [], position: 0 };

/** The transcripts that retrying, regenerating and editing have replaced, so that none is lost. */
export class Versions {
  /** Replaced on every change, so that storage can tell at a glance whether there was one. */
  list = NONE;

  get count(): number {
    return this.list.all.length;
  }

  /** Of the version on show, from 0. */
  get position(): number {
    return this.list.position;
  }

  /** Keeps `current`, and starts a new version after all others. */
  branch(current: readonly Message[]): void {
    const all = this.#keeping(current);
    this.list = { all: [...all, []], position: all.length };
  }

  /** Keeps `current`, and returns the version `step` away from it. */
  move(current: readonly Message[], step: number): readonly Message[] | undefined {
    const position = this.position + step;
    const target = this.list.all[position];
    if (target) this.list = { all: this.#keeping(current), position };
    return target;
  }

  clear(): void {
    this.list = NONE;
  }

  #keeping(current: readonly Message[]): VersionList['all'] {
    return this.list.all.toSpliced(this.position, 1, [...current]);
  }
}
