/** Browsers read the blob some time after the click, and do not say when they are done. */
const KEEP_URL_MS = 60_000;

/** Hands a file to the browser's own download manager. */
export function saveFile(fileName: string, content: Blob): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(content);
  link.download = fileName;
  // Detached, so that a page's router never sees the click.
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_URL_MS);
}

interface FilePickers {
  showSaveFilePicker?: (options: { suggestedName: string }) => Promise<FileSystemFileHandle>;
}

export const canChooseFile = (): boolean => 'showSaveFilePicker' in window;

/** Asks where to save a file. Resolves to `undefined` if the user thinks better of it. */
export async function chooseFile(fileName: string): Promise<FileSystemFileHandle | undefined> {
  try {
    return await (window as FilePickers).showSaveFilePicker?.({ suggestedName: fileName });
  } catch (error) {
    if (error instanceof DOMException && error.name === 'AbortError') return undefined;
    throw error;
  }
}
