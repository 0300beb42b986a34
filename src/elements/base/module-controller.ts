import type { ReactiveController, ReactiveControllerHost } from 'lit';

/**
 * Gives a template a module that loads on first use: `undefined` while it is on its way, and `null` if it did not arrive.
 * `load` is what tells modules apart, so it must be a constant.
 */
export type Loaded = <Module>(load: () => Promise<Module>) => Module | null | undefined;

/** Loads modules for the templates of one chat. `loaded` is a new function after each, which renders them all again. */
export class ModuleController implements ReactiveController {
  loaded: Loaded = (load) => this.#get(load);
  readonly #host: ReactiveControllerHost;
  readonly #modules = new Map<() => Promise<unknown>, unknown>();

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
    host.addController(this);
  }

  hostConnected(): void {
    addEventListener('online', this.#retry);
    // The connection may have come back while the host was out of the page.
    this.#retry();
  }

  hostDisconnected(): void {
    removeEventListener('online', this.#retry);
  }

  #get<Module>(load: () => Promise<Module>): Module | null | undefined {
    if (!this.#modules.has(load)) void this.#load(load);
    return this.#modules.get(load) as Module | null | undefined;
  }

  async #load(load: () => Promise<unknown>): Promise<void> {
    this.#modules.set(load, undefined);
    const module = await load().catch((error: unknown) => console.error(error));
    this.#modules.set(load, module ?? null);
    this.loaded = (next) => this.#get(next);
    this.#host.requestUpdate();
  }

  readonly #retry = () => {
    for (const [load, module] of this.#modules) if (module === null) void this.#load(load);
  };
}
