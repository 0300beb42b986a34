/** The waits before each further attempt. Throttling takes longer to pass than a fault does. */
const FAULT_WAITS_MS = [200, 400, 800];
const THROTTLED_WAITS_MS = [250, 500, 1000, 2000, 4000, 8000, 8000, 8000];

export class S3Error extends Error {
  override readonly name = 'S3Error';

  constructor(
    readonly status: number,
    readonly code?: string,
    detail = '',
  ) {
    super(`S3 answered ${status} ${code ?? ''} ${detail}`.trim());
  }
}

/** Whether the service or the bucket has no room left. Each service has its own code for that. */
export const isFull = (error: unknown): error is S3Error =>
  error instanceof S3Error && (error.status === 507 || /StorageFull|QuotaExceeded/.test(error.code ?? ''));

/** Whether the keys may not make this kind of request, or the service does not know it. */
export const isUnavailable = (error: unknown): boolean =>
  error instanceof S3Error && [400, 403, 405, 501].includes(error.status);

/** How long to wait after so many failed attempts, or `undefined` if another is of no use. */
export function retryWaitMs(error: unknown, failures: number): number | undefined {
  const wait = waitsFor(error)[failures - 1];
  // Spread out, so that requests that were refused together do not come back together.
  return wait && (wait * (1 + Math.random())) / 2;
}

function waitsFor(error: unknown): number[] {
  if (!(error instanceof S3Error)) return FAULT_WAITS_MS;
  const { status, code } = error;
  if (isFull(error) || status === 501) return [];
  if (code === 'SlowDown' || status === 429 || status === 503) return THROTTLED_WAITS_MS;
  // Completing an upload can fail after its status of 200 has been sent.
  return status >= 500 || status === 200 || status === 408 || code === 'RequestTimeout' ? FAULT_WAITS_MS : [];
}
