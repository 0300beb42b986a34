// All that a host must do to connect the elements, for each of the three places where an agent can run.
import type { ArtifactSource, Model, Session } from 'agent-interface';
import { remoteChats, type RemoteChats } from 'agent-interface/remote';
import type { AgentStorage } from 'agent-interface/storage';
import type { Case } from '../shared/cases.js';
import { aguiWorkspace, pageWorkspace } from './browser-workspaces.js';

export const AGENT_PLACES = ['server', 'page', 'agui'] as const;

export type AgentPlace = (typeof AGENT_PLACES)[number];

/** The properties of `<agent-interface>` and `<agent-session-list>` that depend on where the agent runs. */
export interface Workspace {
  chats?: RemoteChats;
  storage?: AgentStorage;
  createSession?: () => Session | Promise<Session>;
  artifactSource?: ArtifactSource;
  models?: Model[];
  approveTools?: string[];
}

/** The server has the agent, its tools, its models, its chats and their files. */
const serverWorkspace = ({ id, token }: Case): Workspace => ({
  chats: remoteChats({ baseUrl: '/agent/chats', headers: { 'x-token': token }, name: id }),
});

const OPENERS = { server: serverWorkspace, page: pageWorkspace, agui: aguiWorkspace };

export const openWorkspace = (current: Case, place: AgentPlace): Workspace => OPENERS[place](current);
