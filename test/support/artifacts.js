// For element tests of the panel, the card and downloads, against test/mocks/artifacts.js.
import { fixture, html } from '@open-wc/testing';
import { httpArtifacts } from '../../src/artifacts/source/http-source.ts';
import { ChatPart } from '../../src/elements/base/chat-part.ts';
import { toolResult } from './agent.js';

/** Stands where `<agent-interface>` would, with the test's own children. */
customElements.define(
  'test-chat',
  class extends ChatPart {
    render = () => html`<slot></slot>`;
  },
);

export const mockSource = (options) => httpArtifacts({ baseUrl: '/mock/artifacts', ...options });

export const mountParts = (session, content, { width = 780, source = mockSource(), options } = {}) =>
  fixture(html`
    <test-chat
      style="position: relative; display: flex; container: agent / size; width: ${width}px; height: 560px"
      .session=${session}
      .artifactSource=${source}
      .options=${options}
    >
      ${content}
    </test-chat>
  `);

/** A reference with an id of its own. `spec` is as the mock describes it. */
export const reference = (spec = '', fields) => ({
  id: `${spec}&case=${Math.random()}`,
  fileName: 'result.csv',
  totalRows: Number(new URLSearchParams(spec).get('rows') ?? 450),
  columns: ['id', 'name', 'amount'],
  ...fields,
});

export const resultWith = (artifact, rows = []) => toolResult('sql', JSON.stringify({ artifact, rows }));

export const requestsFor = async ({ id }) => (await fetch(`/mock/artifacts/log?${new URLSearchParams({ id })}`)).json();
