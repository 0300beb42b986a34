// The routes of src/agents/remote/protocol.ts.
import type { EntryPage, OpenedChat, QueuedSend } from '../../agents/remote/protocol.js';
import { conversationOf } from '../../agents/session.js';
import { MAX_IMPORT_BYTES } from '../../chat/file/chat-file.js';
import { isModelSet } from '../../chat/model.js';
import { toTitle } from '../../chat/title.js';
import { randomId } from '../../shared/random-id.js';
import { readJson, readJsonBytes } from '../http/body.js';
import { HttpError } from '../http/error.js';
import { eventResponse } from '../http/event-response.js';
import { wholeNumber } from '../http/query.js';
import { toAguiInput } from './agui-input.js';
import { startAguiRun } from './agui-run.js';
import { publicEntry, publicModel, publicState } from './public.js';
import { shuttingDown, unknownChat } from './refusal.js';
import { isId, requireRename, toAction, toRating } from './requests.js';
import type { ChatNode } from './run/chat-node.js';
import type { FoundChat } from './store/catalogue.js';
import type { ChatName, StoredState } from './store/records.js';
import { chatEvents, listChanges, runEvents } from './stream/streams.js';
import { exportChat, importChat } from './transfer.js';
import { uploadRoutes } from './upload-routes.js';

const FIRST_ENTRIES = 50;
const PAGE_ENTRIES = 200;
const MAX_PAGE_ENTRIES = 1000;
const MAX_RATING_BYTES = 32_000;

export interface Call extends ChatName {
  request: Request;
  query: URLSearchParams;
}

/** Resolves to a response, or to the JSON of one. */
export type Route = (call: Call) => Promise<object>;

export function routesOf(node: ChatNode): Record<'GET' | 'POST', Record<string, Route>> {
  const { chats, store, createAgent, modelsFor, approveTools, maxRequestBytes, maxUploadBytes } = node.settings;
  const { catalogue, ratings } = chats;
  const bodyOf = (request: Request) => readJson(request, maxRequestBytes);

  async function find(name: ChatName): Promise<FoundChat> {
    const chat = isId(name.id) && (await catalogue.find(name));
    if (!chat) throw unknownChat();
    return chat;
  }

  async function newState({ scope, id }: ChatName): Promise<StoredState> {
    const { model, thinkingLevel } = conversationOf(await createAgent({ scope, chatId: id }));
    if (!isModelSet(model) && (await modelsFor(scope)).length === 0) {
      throw new TypeError('createAgent returned an Agent with no model. getModel gives none for an id that pi lacks.');
    }
    return { status: 'idle', model: publicModel(model), thinkingLevel };
  }

  async function create({ scope, id }: ChatName): Promise<FoundChat> {
    await catalogue.create({ scope, id, state: await newState({ scope, id }) });
    return find({ scope, id });
  }

  async function pageOf({ key }: FoundChat, start: number, end: number): Promise<EntryPage> {
    start = Math.max(0, start);
    return { start, entries: (await catalogue.entries(key, start, end)).map(publicEntry) };
  }

  async function open(chat: FoundChat): Promise<OpenedChat> {
    const start = (chat.leafPosition ?? 0) - FIRST_ENTRIES;
    const [page, models, feedback] = await Promise.all([
      pageOf(chat, start, chat.entryCount),
      modelsFor(chat.scope),
      chat.entryCount > 0 ? ratings.ofChat(chat.key) : [],
    ]);
    return {
      summary: chat.summary,
      state: publicState(JSON.parse(chat.state) as StoredState),
      queue: JSON.parse(chat.queue) as QueuedSend[],
      models: models.map(publicModel),
      approveTools: [...approveTools],
      ...(store && { maxUploadBytes }),
      feedback,
      feedbackRevision: chat.feedbackRevision || undefined,
      ...page,
    };
  }

  function stream(request: Request, produce: Parameters<typeof eventResponse>[1]): Response {
    if (node.feeds.isClosed) throw shuttingDown();
    return eventResponse(request, produce);
  }

  return {
    GET: {
      async list({ scope, query }) {
        const wanted = query.get('query');
        return { chats: await (wanted ? catalogue.search(scope, wanted) : catalogue.list(scope)) };
      },

      async changes({ request, scope }) {
        await chats.connection.ping();
        return stream(request, (signal) => listChanges(node, scope, signal));
      },

      chat: async (call) => open(await find(call)),

      async entries(call) {
        const chat = await find(call);
        const before = wholeNumber(call.query, 'before', 0, Number.MAX_SAFE_INTEGER) ?? Infinity;
        const limit = wholeNumber(call.query, 'limit', 1, MAX_PAGE_ENTRIES) ?? PAGE_ENTRIES;
        const end = Math.min(before, chat.entryCount);
        return pageOf(chat, end - limit, end);
      },

      async outline(call) {
        const entries = await catalogue.outline((await find(call)).key);
        return new Response(`{"entries":[${entries.join()}]}`, { headers: { 'content-type': 'application/json' } });
      },

      async events(call) {
        const chat = await find(call);
        const from = wholeNumber(call.query, 'from', 0, chat.entryCount) ?? 0;
        return stream(call.request, (signal) => chatEvents(node, chat, from, signal));
      },

      feedback: async (call) => ({ feedback: await ratings.ofChat((await find(call)).key) }),

      export: async (call) => exportChat(node, await find(call), call.query.get('files') !== 'false'),
    },

    POST: {
      async create({ request, scope }) {
        await bodyOf(request);
        return open(await create({ scope, id: randomId() }));
      },

      async act({ request, scope, id }) {
        const action = toAction(await bodyOf(request));
        if (!isId(id)) throw unknownChat();
        return node.act({ scope, id }, action);
      },

      async rate(call) {
        const { entryId, feedback } = toRating(await readJson(call.request, MAX_RATING_BYTES));
        const isStored = await ratings.set(await find(call), entryId, feedback);
        if (!isStored) throw new HttpError(400, 'This chat has no such reply.');
        return {};
      },

      async rename(call) {
        const body = await bodyOf(call.request);
        requireRename(body);
        await catalogue.rename(await find(call), toTitle((body as { title: string }).title));
        return {};
      },

      async delete(call) {
        await bodyOf(call.request);
        await catalogue.delete(await find(call));
        await node.files.settle();
        return {};
      },

      async import({ request, scope }) {
        const file = new Blob([await readJsonBytes(request, Math.min(MAX_IMPORT_BYTES, maxUploadBytes))]);
        return { id: await importChat(node, file, { scope, newState: (id) => newState({ scope, id }) }) };
      },

      ...uploadRoutes(node, find),

      async agui({ request, scope }) {
        const input = toAguiInput(await bodyOf(request));
        const { threadId: id, runId } = input;
        const chat = (await catalogue.find({ scope, id })) ?? (await create({ scope, id }));
        const { revision, from } = await startAguiRun(node, chat, input);
        return stream(request, (signal) => runEvents({ node, chat, revision, signal }, { runId, from }));
      },
    },
  };
}
