/** Keys that are pressed in a frame stay there. This tells a dialog around the frame that Escape was one. */
export const passEscapeOn = (frame: Element): boolean =>
  frame.dispatchEvent(new Event('viewer-escape', { bubbles: true, composed: true }));
