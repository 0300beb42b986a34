import type { WorkerFailure } from '../../shared/worker/client.js';

export type ProblemReason =
  | 'unsupported'
  | 'too-large'
  | 'damaged'
  | 'encrypted'
  | 'unplayable'
  | 'too-slow'
  | 'no-viewer'
  | 'syntax'
  | 'incomparable';

interface Particulars {
  /** The size in bytes that the file is over. */
  limit?: number;
  /** What a parser said, in its own words. */
  detail?: string;
}

/** Why a file is not shown in the way that its kind usually is. */
export class ViewerProblem extends Error {
  constructor(
    readonly reason: ProblemReason,
    readonly particulars: Particulars = {},
    options?: ErrorOptions,
  ) {
    super(reason, options);
  }
}

export const toProblem = (cause: unknown): ViewerProblem =>
  cause instanceof ViewerProblem ? cause : new ViewerProblem('damaged', {}, { cause });

export const fromWorker = ({ kind, expected, cause }: WorkerFailure<ViewerProblem>): ViewerProblem =>
  new ViewerProblem(expected?.reason ?? (kind === 'not-loaded' ? 'no-viewer' : 'damaged'), expected?.particulars, {
    cause,
  });
