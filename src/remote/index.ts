export type { RemoteSession } from '../agents/session.js';
export type { PageTool } from '../agents/agui/page-tools.js';
export type { AguiEvent, AguiInput, AguiMessage } from '../agents/agui/protocol.js';
export type { AguiRun } from '../agents/agui/run.js';
export { aguiSession, type AguiSession, type AguiSessionOptions } from '../agents/agui/session.js';
export { remoteChats, type RemoteChats, type RemoteChatsOptions } from '../agents/remote/chats.js';
export { ServerError, type ServerFailure } from '../agents/remote/server-error.js';
export type { ChatListing, ListChange } from '../agents/remote/protocol.js';
