/** Browsers show a frame that asks for less than this for a tenth of a second, and files are made to suit that. */
const SHORTEST_FRAME_MS = 20;

/** Plays a file's frames on `canvas` until `signal` aborts. A still picture, or a browser with no decoder, is left be. */
export async function animate(blob: Blob, type: string, canvas: HTMLCanvasElement, signal: AbortSignal): Promise<void> {
  if (!('ImageDecoder' in window) || matchMedia('(prefers-reduced-motion: reduce)').matches) return;
  if (!(await ImageDecoder.isTypeSupported(type))) return;
  const decoder = new ImageDecoder({ type, data: await blob.arrayBuffer() });
  try {
    await Promise.all([decoder.tracks.ready, decoder.completed]);
    const { frameCount = 1, repetitionCount = 0 } = decoder.tracks.selectedTrack ?? {};
    const context = canvas.getContext('2d');
    const frames = frameCount > 1 ? frameCount * (repetitionCount + 1) : 0;
    for (let frame = 0; frame < frames && !signal.aborted; frame++) {
      const { image } = await decoder.decode({ frameIndex: frame % frameCount });
      const milliseconds = (image.duration ?? 0) / 1000;
      context?.clearRect(0, 0, canvas.width, canvas.height);
      context?.drawImage(image, 0, 0, canvas.width, canvas.height);
      image.close();
      await new Promise((resolve) => setTimeout(resolve, milliseconds < SHORTEST_FRAME_MS ? 100 : milliseconds));
    }
  } finally {
    decoder.close();
  }
}
