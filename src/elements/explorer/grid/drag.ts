/** Follows a pressed pointer until it is let go. `onMove` runs every frame, so that holding still can go on scrolling. */
export function drag(press: PointerEvent, onMove: (pointer: PointerEvent) => void): void {
  const released = new AbortController();
  const { signal } = released;
  let latest: PointerEvent | undefined;
  const onFrame = () => {
    if (latest) onMove(latest);
    if (!signal.aborted) requestAnimationFrame(onFrame);
  };
  const listen = (type: 'pointermove' | 'pointerup' | 'pointercancel', listener: (event: PointerEvent) => void) =>
    window.addEventListener(type, (event) => event.pointerId === press.pointerId && listener(event), {
      signal,
      capture: true,
    });
  const release = () => {
    released.abort();
    if (latest) onMove(latest);
    latest = undefined;
  };
  listen('pointermove', (event) => (latest = event));
  listen('pointerup', release);
  listen('pointercancel', release);
  requestAnimationFrame(onFrame);
}
