/** Puts `text` on the clipboard, and rejects if the browser refuses. Call it from a click or a key press. */
export async function copyText(text: string): Promise<void> {
  if (isSecureContext) return navigator.clipboard.writeText(text);

  // Pages on plain http have only the old command. Answering its event leaves focus and selection alone.
  const answer = (event: ClipboardEvent) => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener('copy', answer, true);
  // eslint-disable-next-line @typescript-eslint/no-deprecated
  const copied = document.execCommand('copy');
  removeEventListener('copy', answer, true);
  if (!copied) throw new Error('The browser refused to copy.');
}
