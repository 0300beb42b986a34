/** The user has chosen a model or thinking level. It carries names only, since a model's headers may be secret. */
export class ModelChangeEvent extends Event {
  constructor(
    readonly provider: string,
    readonly modelId: string,
    readonly thinkingLevel: string,
  ) {
    super('agent-model-change', { bubbles: true, composed: true });
  }
}

declare global {
  interface HTMLElementEventMap {
    'agent-model-change': ModelChangeEvent;
  }
}
