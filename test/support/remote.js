// For tests of the page's side of `chatHandler`: a real handler on PGlite, behind a network that can be made to fail.
import { randomUUID } from 'node:crypto';
import { request as forward } from 'node:http';
import { remoteChats } from '../../src/remote/index.ts';
import { startNode } from './chat-server.js';
import { conversationOf } from './conversation.js';
import { listen } from './page.js';

export const routeOf = ({ url }) => url.split('?')[0].split('/').at(-1);

/**
 * A request listener that passes everything on to `origin`. While `isDown`, it passes nothing.
 * `budget(request)` says after how many bytes of its body a response is cut off; with -1, even its head is lost.
 */
export function network(origin) {
  const open = new Set();
  const self = {
    origin,
    isDown: false,
    budget: () => Infinity,
    requests: [],
    routes: () => self.requests.map(routeOf),
    count: (route) => [...open].filter(({ req }) => routeOf(req) === route).length,
    goDown() {
      self.isDown = true;
      for (const response of open) response.destroy();
    },
    listener(request, response) {
      if (self.isDown) return response.destroy();
      if (self.intercept?.(request, response)) return;
      self.requests.push(request);
      open.add(response);
      let room = self.budget(request);
      const { method, headers } = request;
      const upstream = forward(origin + request.url, { method, headers, agent: false }, (answer) => {
        if (room < 0) return response.destroy();
        response.writeHead(answer.statusCode, answer.headers).flushHeaders();
        answer.on('data', (chunk) => {
          if (room > 0) response.write(chunk.subarray(0, room));
          room -= chunk.length;
          if (room < 0) response.socket?.end();
        });
        answer.on('end', () => room >= 0 && response.end()).on('error', () => response.destroy());
      });
      response.on('close', () => {
        open.delete(response);
        upstream.destroy();
      });
      request.pipe(upstream.on('error', () => response.destroy()));
    },
  };
  return self;
}

/** Follows a session, as a view would, until the test ends. */
export function show(t, session) {
  const conversation = conversationOf(session);
  t.after(conversation.subscribe(() => undefined));
  return conversation;
}

/** Starts a node. Each call of `device()` gives a `remoteChats` of the same user, with a network of its own. */
export async function startRemote(t, options) {
  const node = await startNode(t, options);
  const user = randomUUID();
  const { origin, pathname } = new URL(node.url);
  async function device(endpoint) {
    const link = network(origin);
    const { url, close } = await listen(link.listener);
    t.after(close);
    return { link, chats: remoteChats({ baseUrl: url + pathname, headers: { 'x-user': user }, ...endpoint }) };
  }
  return { ...node, user, device, ...(await device()) };
}

export const chatFile = (messages, title = 'Imported') => new Blob([JSON.stringify({ title, messages })]);
