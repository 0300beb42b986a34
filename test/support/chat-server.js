// A `chatHandler` behind real HTTP, and a client that speaks its protocol with nothing but `fetch`.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createParser } from 'eventsource-parser';
import { chatHandler, nodeListener, postgresChats } from '../../src/server/index.ts';
import { scriptedAgent, scriptedStream } from './agent.js';
import { until } from './stores.js';

export { until };
export const textOf = ({ message }) => (message.content ?? []).map((block) => block.text ?? '').join('');
export const draftOf = (text) => ({ text, attachments: [] });

/** All its agents share one `script`. The scope is the header `x-user`. It drains and stops with the test `t`. */
export async function startNode(t, { database, leaseSeconds, replies, script, tools, agent, ...options }) {
  const streamFn = script ?? scriptedStream(replies);
  const errors = [];
  const chats = postgresChats({ database, leaseSeconds });
  const handler = chatHandler({
    authorize: (request) => request.headers.get('x-user'),
    chats,
    createAgent: () => scriptedAgent({ tools, streamFn, ...agent }),
    onError: (error) => errors.push(error),
    ...options,
  });
  const server = createServer(nodeListener(handler)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  async function stop() {
    await handler.drain({ timeoutMs: 0 });
    await chats.close();
    server.close().closeAllConnections();
  }
  t.after(stop);
  const url = `http://127.0.0.1:${server.address().port}/any/path`;
  return { url, handler, server, script: streamFn, errors, stop, as: (user = randomUUID()) => new Client(url, user) };
}

export class Client {
  constructor(url, user) {
    this.url = url;
    this.user = user;
  }

  fetch(route, { headers, ...init } = {}) {
    return fetch(`${this.url}/${route}`, { ...init, headers: { 'x-user': this.user, ...headers } });
  }

  /** A POST if there is a `body`. Resolves to the JSON of the answer, with its `status`. */
  async ask(route, body) {
    const post = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
    const response = await this.fetch(route, body && post);
    return { status: response.status, ...(await response.json()) };
  }

  async create() {
    const created = await this.ask('create', {});
    assert.equal(created.status, 200, created.error);
    return this.chat(created.summary.id);
  }

  chat(id) {
    return new ChatClient(this, id);
  }
}

class ChatClient {
  constructor(client, id) {
    this.client = client;
    this.id = id;
  }

  ask = (route, body, query = '') => this.client.ask(`${route}?id=${this.id}${query}`, body);
  act = (type, fields) => this.ask('act', { type, actionId: randomUUID(), ...fields });
  send = (text, fields) => this.act('send', { draft: draftOf(text), ...fields });
  open = () => this.ask('chat');
  texts = async () => (await this.open()).entries.map(textOf);

  /** Resolves to the chat, once it has this status. */
  when = (status) => until(() => this.open().then((chat) => chat.state?.status === status && chat));

  async turn(text, fields) {
    const sent = await this.send(text, fields);
    assert.equal(sent.status, 200, sent.error);
    return this.when('idle');
  }

  async upload(body, query) {
    const init = { method: 'POST', headers: { 'content-type': 'application/octet-stream' }, body, duplex: 'half' };
    const response = await this.client.fetch(`upload?${new URLSearchParams({ id: this.id, ...query })}`, init);
    return { status: response.status, ...(await response.json()) };
  }

  watch = (from = 0) => watch(this.client, `events?id=${this.id}&from=${from}`);
}

/** Collects the events of a stream, and keeps what a page would: `entries`, `state`, `queue` and the reply's `text`. */
export async function watch(client, route) {
  const cut = new AbortController();
  const response = await client.fetch(route, { signal: cut.signal });
  assert.equal(response.status, 200);
  const seen = { events: [], entries: [], text: '', bytes: 0, hasEnded: false, close: () => cut.abort() };
  const parser = createParser({
    onEvent({ data }) {
      const event = JSON.parse(data);
      const name = event.name?.replace('agent-interface.', '');
      seen.events.push(event);
      if (name === 'entry') seen.entries.push(event.value.entry);
      else if (name) seen[name] = event.value;
      if (name === 'reply') seen.text = '';
      if (event.type === 'TEXT_MESSAGE_CONTENT') seen.text += event.delta;
    },
  });
  async function read() {
    for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
      seen.bytes += text.length;
      parser.feed(text);
    }
  }
  const noteEnd = () => (seen.hasEnded = true);
  read().then(noteEnd, noteEnd);
  return seen;
}
