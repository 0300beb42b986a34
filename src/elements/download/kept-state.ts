import type { ReactiveController, ReactiveElement } from 'lit';
import { keyOf, type ArtifactReference } from '../../artifacts/reference.js';
import type { Emitter } from '../../shared/emitter.js';
import type { Environment } from '../base/environment.js';

type Changing = Emitter<{ change: [] }>;
type Host = ReactiveElement & { env: Environment; artifact?: ArtifactReference };

/**
 * Gives an element the state of its artifact, and updates it on each change. The state is kept on the chat,
 * so it outlasts a row that scrolls away and a session swap, and every view of the artifact shares it.
 */
export class KeptState<State extends Changing> implements ReactiveController {
  value?: State;
  readonly #host: Host;
  readonly #slot: symbol;
  readonly #create: (artifact: ArtifactReference) => State;
  #stop?: () => void;

  constructor(host: Host, name: string, create: (artifact: ArtifactReference) => State) {
    this.#host = host;
    this.#slot = Symbol.for(`agent-interface.${name}`);
    this.#create = create;
    host.addController(this);
  }

  hostConnected(): void {
    this.#host.requestUpdate();
  }

  hostUpdate(): void {
    const { artifact, isConnected } = this.#host;
    this.#stop?.();
    this.value = artifact && this.#find(artifact);
    this.#stop = isConnected ? this.value?.on('change', () => this.#host.requestUpdate()) : undefined;
  }

  hostDisconnected(): void {
    this.#stop?.();
  }

  #find(artifact: ArtifactReference): State {
    const { chat, root } = this.#host.env;
    const owner = (chat ?? root) as unknown as Record<symbol, Map<string, State> | undefined>;
    const states = (owner[this.#slot] ??= new Map<string, State>());
    const state = states.get(keyOf(artifact)) ?? this.#create(artifact);
    states.set(keyOf(artifact), state);
    return state;
  }
}
