/** Hexadecimal digits. `crypto.randomUUID` is missing on plain-http pages. */
export const randomId = (bytes = 16): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, '0')).join('');
