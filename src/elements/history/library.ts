// The two places where a list's chats can be, behind one interface.
import type { RemoteChats } from '../../agents/remote/chats.js';
import { conversationOf, type Session } from '../../agents/session.js';
import type { AgentStorage } from '../../storage/index.js';
import type { SessionList } from './session-list.js';

export type ListedChats = Omit<RemoteChats, 'name' | 'create' | 'open'>;

export interface ChatLibrary {
  /** What this tab's last chat is remembered under. */
  readonly name: string;
  readonly chats: ListedChats;
  /** Whether chats can be started and opened. */
  readonly makesSessions: boolean;
  /** Whether these are the same user's chats. */
  isFor(source: AgentStorage | RemoteChats): boolean;
  create(): Promise<Session>;
  open(id: string): Promise<Session>;
  /** For a session that is about to be shown: sees to it that it is saved, and gives its id. */
  keep(session: Session): string | undefined;
}

function browserLibrary(storage: AgentStorage, list: SessionList): ChatLibrary {
  const create = async () => {
    if (!list.createSession) throw new Error('<agent-session-list> has no createSession.');
    return list.createSession();
  };
  return {
    name: storage.name,
    chats: storage.chats,
    get makesSessions() {
      return list.createSession !== undefined;
    },
    // By name, because a host may call `openStorage()` on every render.
    isFor: (other) => 'chats' in other && other.name === storage.name && (!storage.closed || other === storage),
    create,
    open(id) {
      const { models, noModelPicker } = list.env.options;
      return storage.chats.restore(id, create, { models: noModelPicker ? [] : models });
    },
    keep: (session) => storage.chats.persist(session).id,
  };
}

function serverLibrary(chats: RemoteChats): ChatLibrary {
  /** The server does not list a chat without messages, so "New chat" is the only way back to its draft. */
  let newest: Session | undefined;
  const isUnused = (session?: Session): session is Session =>
    session !== undefined &&
    chats.idOf(session) !== undefined &&
    !conversationOf(session).running &&
    conversationOf(session).path.length === 0;
  return {
    name: `server:${chats.name}`,
    chats,
    makesSessions: true,
    isFor: (other) => other === chats,
    create: async () => (isUnused(newest) ? newest : chats.create()),
    open: (id) => chats.open(id),
    keep(session) {
      if (isUnused(session)) newest = session;
      return chats.idOf(session);
    },
  };
}

export const libraryOf = (source: AgentStorage | RemoteChats, list: SessionList): ChatLibrary =>
  'chats' in source ? browserLibrary(source, list) : serverLibrary(source);
