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

const LOCAL_NAME = /^[^.:]+$|\.(localhost|local|lan|internal|home\.arpa|ts\.net)$/;
const LOCAL_IP =
  /^(127\.|10\.|0\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7])\.)[\d.]+$|^\[(::1\]|f[c-e])/;
const OLLAMA_PORT = '11434';

/** Whether an address looks like a machine of the user's own, and not like a hosted service. */
export function isLocal(address: string): boolean {
  if (!URL.canParse(address)) return false;
  const { hostname, port } = new URL(address);
  return LOCAL_NAME.test(hostname) || LOCAL_IP.test(hostname) || port === OLLAMA_PORT;
}
