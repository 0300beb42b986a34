import { ContextConsumer } from '@lit/context';
import { LitElement, type CSSResultGroup } from 'lit';
import type { Dictionary, Translate } from '../../i18n/locale.js';
import { controls } from './theme/controls.js';
import { tokens } from './theme/tokens.js';
import { environmentContext, type Environment } from './environment.js';

/** The base of every element: theme, environment and translation. */
export class AgentElement extends LitElement {
  static override styles: CSSResultGroup = [tokens, controls];

  readonly #consumer = new ContextConsumer(this, { context: environmentContext, subscribe: true });

  /** @internal */
  protected get inheritedEnv(): Environment | undefined {
    return this.#consumer.value;
  }

  /**
   * Available once connected.
   * @internal
   */
  get env(): Environment {
    if (!this.inheritedEnv) throw new Error(`<${this.localName}> works only inside <agent-interface> or a part of it.`);
    return this.inheritedEnv;
  }

  /**
   * Looks up the keys of `english` in the current language.
   * @internal
   */
  protected translator<Area extends Dictionary>(english: Area): Translate<Area> {
    return (key, values) => this.env.locale.translate(english, key, values);
  }
}
