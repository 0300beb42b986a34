/** An http(s) address with no trailing slash, or `undefined` if it is none or could hold a secret. */
export function toAddress(text: string): string | undefined {
  if (!URL.canParse(text)) return undefined;
  const { protocol, username, password, search, origin, pathname } = new URL(text);
  if (!/^https?:$/.test(protocol) || username || password || search) return undefined;
  return origin + pathname.replace(/\/+$/, '');
}

/** Also takes what people paste in place of a base URL: the bare server, or one of its routes. */
export function toBaseUrl(text: string): string | undefined {
  const address = toAddress(text);
  if (address && address === new URL(address).origin) return `${address}/v1`;
  return address?.replace(/\/(models|chat\/completions)$/, '');
}
