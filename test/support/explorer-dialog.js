// Opens and drives the explorer in element tests.
import { sendKeys } from '@web/test-runner-commands';
import { openExplorer } from '../../src/elements/explorer/dialog/explorer-dialog.ts';
import { httpArtifacts } from '../../src/index.ts';
import { mountChat } from './chat.js';
import { find, findAll, textOf, until } from './dom.js';

let cases = 0;

export async function showExplorer(artifactSource, artifact) {
  return openIn(await mountChat({ artifactSource }), artifact);
}

export async function openIn(chat, artifact) {
  void openExplorer(chat.env, { fileName: 'result.csv', ...artifact });
  const dialog = await until(() => find(chat, 'artifact-explorer'));
  const inGrid = (selector) => find(dialog, 'artifact-grid')?.shadowRoot.querySelector(selector);
  const view = {
    chat,
    dialog,
    inGrid,
    grid: () => inGrid('[role=grid]'),
    header: (name) => inGrid(`[role=columnheader][aria-label^="${name}"]`),
    /** The cells of a loaded row, counted from 1. */
    row(number) {
      const row = inGrid(`[aria-rowindex="${number + 1}"][aria-busy=false]`);
      return row ? findAll(row, '[role=gridcell]').map(textOf) : undefined;
    },
    active: () => inGrid(`[id="${view.grid().getAttribute('aria-activedescendant')}"]`),
    says: (text) => until(() => textOf(dialog).includes(text)),
    async search(text) {
      const box = find(dialog, '[type=search]');
      box.focus();
      await sendKeys({ type: text });
      return box;
    },
    isInView(cell) {
      const [inner, outer] = [cell, view.grid()].map((element) => element.getBoundingClientRect());
      const top = inGrid('.header').getBoundingClientRect().bottom;
      const across = inner.left >= outer.left - 1 && inner.right <= outer.right + 1;
      return across && inner.top >= top - 1 && inner.bottom <= outer.bottom + 1;
    },
  };
  await until(() => view.row(1) ?? find(dialog, '[role=alert]') ?? inGrid('[aria-rowcount="1"] .cell'));
  return view;
}

/** A preview on the foreign backend of `test/mocks/artifacts.js`. `requests()` lists what that was asked. */
export async function explorerOfMock(spec, artifact) {
  const id = `${spec}&case=${Date.now()}-${cases++}`;
  const source = httpArtifacts({ baseUrl: '/mock/artifacts', headers: () => ({ 'x-token': 'secret' }) });
  const requests = async () => (await fetch(`/mock/artifacts/log?${new URLSearchParams({ id })}`)).json();
  return { ...(await showExplorer(source, { id, ...artifact })), requests };
}

/** Presses a key with modifiers, such as `Control+Shift+End`. */
export async function press(chord) {
  const modifiers = chord.split('+');
  const key = modifiers.pop();
  for (const down of modifiers) await sendKeys({ down });
  await sendKeys({ press: key });
  for (const up of modifiers) await sendKeys({ up });
}

/** Selects the option with this text. */
export function choose(select, text) {
  select.selectedIndex = [...select.options].findIndex((option) => textOf(option) === text);
  select.dispatchEvent(new Event('change'));
}
