// The two set-ups whose chats are saved in the browser.
import { Agent, type StreamFn } from '@mariozechner/pi-agent-core';
import { getModels, getProviders, streamSimple } from '@mariozechner/pi-ai';
import { directStream, httpArtifacts, type ArtifactSource } from 'agent-interface';
import { queryTool } from 'agent-interface/duckdb';
import { aguiSession } from 'agent-interface/remote';
import { openStorage } from 'agent-interface/storage';
import { askUserTool, chartTool, readArtifactTool, relayStream, remoteTools } from 'agent-interface/tools';
import { GATED_TOOLS, SYSTEM_PROMPT, type Case } from '../shared/cases.js';
import { PLACEHOLDER_KEY, relayedModel, scriptedModel } from '../shared/models.js';
import { repaymentPlan } from '../shared/repayment-plan.js';
import type { Workspace } from './workspace.js';

const scripted = scriptedModel(location.origin);
const relayed = relayedModel(location.origin);
const MODELS = [scripted, relayed, ...getProviders().flatMap((provider) => getModels(provider))];

function inBrowser({ id, token }: Case, storageName: string) {
  const headers = { 'x-token': token };
  const storage = openStorage({ name: storageName });
  const artifactSource = httpArtifacts({ baseUrl: '/agent/artifact', headers });
  /** Files made in the page are in IndexedDB, and the others on the server. */
  const anywhere: ArtifactSource = {
    preview: (...args) => storage.artifactSource.preview(...args).catch(() => artifactSource.preview(...args)),
    download: (...args) => storage.artifactSource.download(...args).catch(() => artifactSource.download(...args)),
  };
  const pageTools = [
    repaymentPlan(storage.artifacts, id),
    readArtifactTool({ source: anywhere }),
    queryTool({ store: storage.artifacts, scope: id, source: anywhere }),
    chartTool({ store: storage.artifacts, scope: id, source: anywhere }),
    askUserTool(),
  ];
  return { headers, storage, artifactSource, pageTools };
}

/** A pi `Agent` in the page, which calls the server for its database tools. */
export function pageWorkspace(current: Case): Workspace {
  const { headers, storage, artifactSource, pageTools } = inBrowser(current, `casework-${current.id}`);
  const relay = relayStream({ baseUrl: '/agent/relay', headers }) as StreamFn;
  const streamFn = directStream<StreamFn>((model, ...rest) =>
    (model.id === relayed.id ? relay : streamSimple)(model, ...rest),
  );

  async function createSession() {
    // If it cannot be saved, it still serves until the page is closed.
    await storage.keys.set(scripted.provider, PLACEHOLDER_KEY).catch(() => undefined);
    const tools = [...(await remoteTools({ baseUrl: '/agent/tools', headers })), ...pageTools];
    return new Agent({ initialState: { model: scripted, systemPrompt: SYSTEM_PROMPT, tools }, streamFn });
  }

  return { storage, artifactSource, createSession, models: MODELS, approveTools: GATED_TOOLS };
}

/** Any back end that speaks AG-UI. It asks for approval itself, with an interrupt. */
export function aguiWorkspace(current: Case): Workspace {
  const { headers, storage, artifactSource, pageTools } = inBrowser(current, `casework-agui-${current.id}`);
  const createSession = () => aguiSession({ url: '/agent/agui', headers, tools: pageTools });
  return { storage, artifactSource, createSession };
}
