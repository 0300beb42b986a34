import { html, nothing, render } from 'lit';
import type { markdownStrings } from '../../i18n/en/markdown.js';
import type { Translate } from '../../i18n/locale.js';
import { Copier } from '../base/copier.js';
import { AgentElement } from '../base/element.js';
import { icon } from '../base/icon.js';

/** The button of a code block. It has its `owner`'s icons. */
export function copyButton(read: () => string, t: Translate<typeof markdownStrings>, owner?: object): Node {
  const host = document.createElement('span');
  const copier = new Copier({ requestUpdate: show });
  const copy = () => copier.copy(read());

  function show() {
    const { state } = copier;
    const label = t(state === 'copy' ? 'markdown.copyCode' : `markdown.${state}`);
    render(
      html`<button type="button" class="icon-button" part="code-copy" aria-label=${label} title=${label} @click=${copy}>
        ${state === 'copy' ? nothing : label}${icon(copier.icon)}
      </button>`,
      host,
      { host: owner },
    );
  }

  if (owner instanceof AgentElement) {
    let { env } = owner;
    owner.addController({
      hostUpdated() {
        if (env !== owner.env) show();
        env = owner.env;
      },
    });
  }
  show();
  return host;
}
