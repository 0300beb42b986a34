import type { Capabilities, Driver } from '../../chat/driver.js';
import type { Entry } from '../../chat/entry-tree.js';
import type { Model } from '../../chat/model.js';
import { asTranscript } from '../../chat/tool-calls.js';
import type { RemoteConversation } from './conversation.js';
import type { OpenedChat } from './protocol.js';

const onServer = () => undefined;

/** Stands in the page for the driver on the server, which has the agent, its path and its steering messages. */
export class RemoteDriver implements Driver {
  readonly models: readonly Model[];
  readonly #owner: () => RemoteConversation;
  readonly #gatedTools: readonly string[];

  /** `owner` is a function, since the conversation is still being built. */
  constructor(owner: () => RemoteConversation, { models, approveTools }: OpenedChat) {
    this.#owner = owner;
    this.models = models;
    this.#gatedTools = approveTools;
  }

  get #conversation(): RemoteConversation {
    return this.#owner();
  }

  get capabilities(): Capabilities {
    // Only the server can hold a tool back, so the page may require no approval that the server does not.
    const isGated = (name: string) => this.#gatedTools.includes(name) || this.#gatedTools.includes('*');
    const approval = this.#conversation.approvals.required.every(isGated);
    return {
      branch: true,
      steer: true,
      goOn: true,
      models: this.models.length > 0,
      keys: false,
      direct: false,
      approval,
    };
  }

  get busy(): boolean {
    return this.#conversation.replica.isRunning;
  }

  get model(): Model {
    return this.#conversation.replica.choice.model;
  }

  get thinkingLevel(): string | undefined {
    return this.#conversation.replica.choice.thinkingLevel;
  }

  setModel(model: Model, thinkingLevel?: string): void {
    const { replica } = this.#conversation;
    replica.choice = { model, thinkingLevel: thinkingLevel ?? this.thinkingLevel };
    const action = { type: 'model', provider: model.provider, modelId: model.id, thinkingLevel } as const;
    this.#conversation.reportFailure(replica.choose(action));
  }

  observe(): () => void {
    return this.#conversation.replica.stream.hold();
  }

  entryAt(index: number): Entry | undefined {
    return asTranscript(this.#conversation.path)[index];
  }

  whenIdle(): Promise<void> {
    return this.#conversation.replica.until(() => !this.busy);
  }

  abort(): void {
    if (this.busy) this.#conversation.reportFailure(this.#conversation.replica.actions.send({ type: 'stop' }));
  }

  readonly run = () => Promise.reject(new Error('A remote conversation asks the server for its runs.'));
  readonly sync = onServer;
  readonly adoptPath = onServer;
  readonly steer = onServer;
  readonly clearSteering = onServer;
}
