/** Throws as soon as `signal` aborts, even while `source` waits for a row that may never come. */
export async function* untilAborted<T>(source: AsyncGenerator<T, void>, signal: AbortSignal): AsyncGenerator<T, void> {
  let interrupt: (reason: unknown) => void;
  const onAbort = () => interrupt(signal.reason);
  try {
    for (;;) {
      signal.throwIfAborted();
      const next = await new Promise<IteratorResult<T, void>>((resolve, reject) => {
        interrupt = reject;
        signal.addEventListener('abort', onAbort);
        source.next().then(resolve, reject);
      });
      if (next.done) return;
      yield next.value;
    }
  } finally {
    signal.removeEventListener('abort', onAbort);
    // The write has an outcome already, and a stalled source would close only after its next row.
    const closed = source.return().catch(() => undefined);
    if (!signal.aborted) await closed;
  }
}
