import { ArtifactError, type Bytes } from './source.js';

const SILENCE_MS = 30_000;

/** Settles as `pending` does, unless that takes 30 seconds. Then it rejects, and calls `hangUp`. */
export function unlessSilent<T>(pending: Promise<T>, hangUp: () => void): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      reject(new ArtifactError('network', `No byte came for ${SILENCE_MS / 1000} seconds.`));
      hangUp();
    }, SILENCE_MS);
    void pending.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** The same bytes, in a stream that errors when they stop coming. A slow reader does not count as silence. */
export function failOnSilence(body: Bytes): Bytes {
  const reader = body.getReader();
  const hangUp = () => void reader.cancel().catch(() => undefined);
  return new ReadableStream({
    async pull(controller) {
      const { value } = await unlessSilent(reader.read(), hangUp);
      if (value) controller.enqueue(value);
      else controller.close();
    },
    cancel: hangUp,
  });
}
