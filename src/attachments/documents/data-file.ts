/** The bytes of one of pdf.js's data files, from among `data:` URLs by path. */
export function dataFile(urls: Record<string, string>, fileName: string): Uint8Array | undefined {
  const url = Object.entries(urls).find(([path]) => path.endsWith(`/${fileName}`))?.[1];
  return url ? Uint8Array.from(atob(url.replace(/^.*?,/, '')), (byte) => byte.charCodeAt(0)) : undefined;
}
