import { expect, fixture, html, nextFrame } from '@open-wc/testing';
import { resetMouse, sendKeys, sendMouse } from '@web/test-runner-commands';
import '../../../src/elements/artifacts/panel/artifact-dock.ts';
import '../../../src/elements/artifacts/panel/artifact-panel.ts';
import layout1 from '../../fixtures/panel-v1.json' with { type: 'json' };
import layout2 from '../../fixtures/panel-v2.json' with { type: 'json' };
import { assistant, LiveReply, scriptedAgent, tool, toolCall, user } from '../../support/agent.js';
import { mockSource, mountParts, reference, resultWith } from '../../support/artifacts.js';
import { button, find, findAll, focused, textOf, until } from '../../support/dom.js';

const KEY = 'agent-interface.artifact-panel';
const storeOpen = (width = 340) => localStorage.setItem(KEY, JSON.stringify({ width, collapsed: false }));
const named = (fileName, fields) => resultWith(reference('', { fileName, ...fields }));
const agentWith = (...messages) => scriptedAgent({ messages, tools: [tool('sql', () => named('live.csv'))] });

const isOpen = (panel) => Boolean(button(panel, 'Collapse'));
const rowsOf = (panel) => findAll(panel, 'li');
const namesIn = (panel) => findAll(panel, '.name').map(textOf);
const widthOf = (panel) => find(panel, '.panel').offsetWidth;

function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [Math.round(x + width / 2), Math.round(y + height / 2)];
}

async function mount(session, settings) {
  const content = html`<input aria-label="Message" style="flex: 1; min-width: 0" /><artifact-panel></artifact-panel>`;
  const host = await mountParts(session, content, settings);
  const panel = host.querySelector('artifact-panel');
  await nextFrame();
  return { host, panel };
}

async function query(agent) {
  agent.script.replies.push([toolCall('sql')], 'Done');
  await agent.prompt(user('Query'));
  await nextFrame();
}

async function swap(host, session) {
  host.session = session;
  await nextFrame();
}

async function press(control) {
  control.focus();
  await sendKeys({ press: 'Enter' });
  await nextFrame();
}

describe('<artifact-panel>', () => {
  beforeEach(() => localStorage.removeItem(KEY));
  afterEach(() => resetMouse());

  describe('list', () => {
    beforeEach(() => storeOpen());

    it('has an empty state', async () => {
      const { panel } = await mount(agentWith());
      expect(textOf(find(panel, 'h2'))).to.equal('Artifacts 0');
      await until(() => textOf(panel).includes('Query results and documents will appear here'));
      await expect(panel).to.be.accessible();
    });

    it('shows good references newest first, with their names as text', async () => {
      const markup = '<img src=x onerror=alert(1)>.csv';
      const first = named('calls.csv', { totalRows: 38263, sizeBytes: 2816400, truncated: true });
      const { panel } = await mount(agentWith(first, resultWith({ id: 7 }), named(markup, { totalRows: 1 })));
      await until(() => rowsOf(panel).length);
      expect(textOf(find(panel, 'h2'))).to.equal('Artifacts 2');
      const withoutTime = (row) => textOf(row).replace(/ \d+:\d\d [AP]M$/, '');
      expect(rowsOf(panel).map(withoutTime)).to.deep.equal([`${markup} 1 row`, 'calls.csv Cut 38,263 rows · 2.8 MB']);
      expect(findAll(panel, 'img')).to.have.length(0);
      button(panel, 'Preview').focus();
      await expect(panel).to.be.accessible();
    });

    it('says when a file expires, unless that is no date', async () => {
      const files = ['2999-03-15T12:00:00Z', 'soon 1', '2999-99-99'].map((expiresAt) => named('a.csv', { expiresAt }));
      const { panel } = await mount(agentWith(...files));
      await until(() => rowsOf(panel).length);
      expect(rowsOf(panel).map((row) => /Expire/.test(textOf(row)))).to.deep.equal([false, false, true]);
      expect(textOf(rowsOf(panel)[2])).to.match(/Expires Mar 1[56], 2999/);
    });

    it('reveals the producing message from a row and from Show in chat, but not from Preview', async () => {
      const { panel } = await mount(agentWith(user('One'), named('a.csv'), user('Two'), named('b.csv')));
      const revealed = [];
      panel.chat.on('reveal', (id) =>
        revealed.push(panel.chat.conversation.path.findIndex((entry) => entry.id === id)),
      );
      (await until(() => rowsOf(panel)[1])).click();
      button(panel, 'Show in chat').click();
      button(panel, 'Preview').click();
      await until(() => textOf(find(panel.parentElement, 'dialog') ?? panel).includes('名前 1'));
      expect(revealed).to.deep.equal([1, 3]);
    });

    it('follows a swap, a rewind and a rewrite while detached', async () => {
      const agent = agentWith(named('a.csv'), named('b.csv'));
      const { host, panel } = await mount(agentWith(named('other.csv')));
      await until(() => `${namesIn(panel)}` === 'other.csv');
      await swap(host, agent);
      await until(() => `${namesIn(panel)}` === 'b.csv,a.csv');
      agent.state.messages = agent.state.messages.slice(0, 1);
      panel.chat.refresh();
      await until(() => `${namesIn(panel)}` === 'a.csv');
      panel.remove();
      agent.state.messages = [named('c.csv')];
      host.chat.refresh();
      host.append(panel);
      await until(() => `${namesIn(panel)}` === 'c.csv');
    });

    it('does nothing for a token', async () => {
      const reply = new LiveReply();
      const agent = scriptedAgent({ messages: [named('a.csv')], replies: [reply] });
      const { panel } = await mount(agent);
      const run = agent.prompt(user('Go'));
      await until(() => agent.state.streamingMessage?.role === 'assistant' && rowsOf(panel).length);
      let updates = 0;
      find(panel, 'artifact-dock').addController({ hostUpdated: () => updates++ });
      for (const word of ['one ', 'two ', 'three']) await nextFrame(reply.write(word));
      reply.end();
      await run;
      expect(updates).to.equal(0);
    });

    it('draws few of 1,000 artifacts at first, and more on scrolling', async () => {
      const { panel } = await mount(agentWith(...Array.from({ length: 1000 }, (_, at) => named(`${at}.csv`))));
      await until(() => rowsOf(panel).length);
      expect(rowsOf(panel).length).to.be.below(50);
      await until(() => (rowsOf(panel).at(-1).scrollIntoView(), namesIn(panel).includes('900.csv')));
    });

    it('keeps few rows however many artifacts arrive live, and calls only the last one new', async () => {
      const { host, panel } = await mount(agentWith(named('old.csv')));
      await until(() => rowsOf(panel).length);
      expect(textOf(panel)).not.to.include('New');
      host.session.script.replies.push(...Array.from({ length: 80 }, () => [toolCall('sql')]), 'Done');
      await host.session.prompt(user('Query'));
      await until(() => textOf(find(panel, 'h2')) === 'Artifacts 81' && textOf(rowsOf(panel)[0]).includes('New'));
      expect([rowsOf(panel).length, findAll(panel, '.badge').length]).to.deep.equal([30, 1]);
    });

    it('tells generated names apart by title and query, and finds them', async () => {
      const queries = [
        'SELECT extract(year FROM day), id FROM sales."Zürich"',
        ...Array.from({ length: 6 }, (_, at) => `SELECT *\n  FROM calls LIMIT ${at}`),
      ];
      const turns = queries.flatMap((sql) => [
        assistant(toolCall('sql', { sql })),
        named('execute_sql_20270102T081500Z.csv'),
      ]);
      const { panel } = await mount(agentWith(...turns, named('rank_callers_20270102T081500Z.csv')));
      await until(() => rowsOf(panel).length);
      expect([...new Set(namesIn(panel))]).to.deep.equal(
        ['Rank callers', 'calls', 'Zürich'].map((subject) => `${subject}: id, name, amount`),
      );
      expect(textOf(find(rowsOf(panel)[1], 'code'))).to.equal('SELECT * FROM calls LIMIT 5');
      find(panel, '[type=search]').focus();
      await sendKeys({ type: 'YEAR zurich' });
      await until(() => rowsOf(panel).length === 1);
      await expect(panel).to.be.accessible();
      await sendKeys({ type: ' nowhere' });
      await until(() => textOf(panel).includes('No artifact matches'));
    });

    it('works alone, with its own session', async () => {
      const session = agentWith(named('a.csv'));
      const panel = await fixture(
        html`<artifact-panel .session=${session} .artifactSource=${mockSource()}></artifact-panel>`,
      );
      await until(() => rowsOf(panel).length);
      expect(panel.offsetWidth).to.equal(340);
    });
  });

  describe('opening', () => {
    it('starts as a 6 px strip with a count, whatever was restored', async () => {
      const { host, panel } = await mount(agentWith(named('a.csv')));
      expect([panel.offsetWidth, textOf(button(panel, 'Show artifacts'))]).to.deep.equal([6, '1']);
      await expect(panel).to.be.accessible();
      await swap(host, agentWith(named('b.csv')));
      expect(isOpen(panel)).to.equal(false);
    });

    it('takes no room while it is closed and has nothing to list', async () => {
      const { panel } = await mount(agentWith());
      expect([panel.offsetWidth, button(panel, 'Show artifacts')]).to.deep.equal([0, undefined]);
    });

    it('opens by keyboard and on hover, and keeps focus in reach', async () => {
      const { panel } = await mount(agentWith(named('a.csv')));
      await press(button(panel, 'Show artifacts'));
      expect(focused().ariaLabel).to.equal('Collapse artifacts');
      await press(focused());
      expect(focused().ariaLabel).to.equal('Show artifacts: 1');
      await sendMouse({ type: 'move', position: centreOf(focused()) });
      await until(() => isOpen(panel));
    });

    it('opens for the first live artifact only, and leaves focus where it is', async () => {
      const { host, panel } = await mount(agentWith());
      host.querySelector('input').focus();
      await query(host.session);
      expect([isOpen(panel), focused().localName]).to.deep.equal([true, 'input']);
      button(panel, 'Collapse').click();
      await query(host.session);
      expect([isOpen(panel), textOf(button(panel, 'Show artifacts'))]).to.deep.equal([false, '2']);
    });

    it('stays shut with noAutoOpen', async () => {
      const { host, panel } = await mount(agentWith(), { options: { noAutoOpen: true } });
      await query(host.session);
      expect(isOpen(panel)).to.equal(false);
    });

    it('stays closed in A after B has opened it', async () => {
      const [a, b] = [agentWith(), agentWith()];
      const { host, panel } = await mount(a);
      await query(a);
      button(panel, 'Collapse').click();
      await swap(host, b);
      await query(b);
      expect(isOpen(panel)).to.equal(true);
      await swap(host, a);
      await query(a);
      expect(isOpen(panel)).to.equal(false);
    });
  });

  describe('width', () => {
    for (const [dir, wider, outward] of [
      ['ltr', 'ArrowLeft', -1],
      ['rtl', 'ArrowRight', 1],
    ]) {
      it(`follows keys and a drag within its limits (${dir})`, async () => {
        storeOpen();
        const { host, panel } = await mount(agentWith());
        host.dir = dir;
        const handle = await until(() => find(panel, '[role=separator]'));
        handle.focus();
        await sendKeys({ press: wider });
        expect([widthOf(panel), handle.ariaValueNow]).to.deep.equal([360, '360']);
        const [x, y] = centreOf(handle);
        await sendMouse({ type: 'move', position: [x, y] });
        await sendMouse({ type: 'down' });
        await sendMouse({ type: 'move', position: [x + 40 * outward, y] });
        await until(() => widthOf(panel) === 400);
        await sendMouse({ type: 'move', position: [x - 200 * outward, y] });
        await sendMouse({ type: 'up' });
        await until(() => widthOf(panel) === 280);
        await sendKeys({ press: 'End' });
        expect(widthOf(panel), 'the chat keeps 360 px').to.equal(420);
        host.style.width = '1200px';
        expect(widthOf(panel)).to.equal(560);
      });
    }

    it('is kept with the collapsed state', async () => {
      const { panel } = await mount(agentWith(named('a.csv')));
      await press(button(panel, 'Show artifacts'));
      (await until(() => find(panel, '[role=separator]'))).focus();
      await sendKeys({ press: 'Home' });
      expect(widthOf((await mount(agentWith())).panel)).to.equal(280);
      await press(button(panel, 'Collapse'));
      expect(isOpen((await mount(agentWith())).panel)).to.equal(false);
    });

    for (const [version, stored] of [layout1, layout2].entries()) {
      it(`reads version ${version + 1} of its entry, and keeps what that says`, async () => {
        localStorage.setItem(KEY, JSON.stringify(stored));
        const { panel } = await mount(agentWith(named('a.csv')), { width: 1200 });
        expect(widthOf(panel)).to.equal(412);
        await press(button(panel, 'Collapse'));
        expect(JSON.parse(localStorage.getItem(KEY))).to.include({ ...stored, version: 2, collapsed: true });
      });
    }

    it('does without storage that is damaged or refuses writes', async () => {
      localStorage.setItem(KEY, 'null');
      const { setItem } = Storage.prototype;
      Storage.prototype.setItem = () => {
        throw new DOMException('Full', 'QuotaExceededError');
      };
      try {
        const { panel } = await mount(agentWith(named('a.csv')));
        await press(button(panel, 'Show artifacts'));
        expect(widthOf(panel)).to.equal(340);
      } finally {
        Storage.prototype.setItem = setItem;
      }
    });
  });

  describe('in a narrow container', () => {
    const NARROW = { width: 375 };

    it('never covers the chat by itself, for a live artifact or for a stored open state', async () => {
      storeOpen();
      const { host, panel } = await mount(agentWith(named('a.csv')), NARROW);
      expect(isOpen(panel)).to.equal(false);
      await query(host.session);
      expect([isOpen(panel), panel.offsetWidth]).to.deep.equal([false, 6]);
    });

    it('takes focus from the composer when it opens, so that Escape closes it', async () => {
      const { host, panel } = await mount(agentWith(named('a.csv')), NARROW);
      host.querySelector('input').focus();
      find(panel, '.strip').click();
      await until(() => focused().ariaLabel === 'Collapse artifacts');
      await sendMouse({ type: 'click', position: centreOf(find(panel, 'h2')) });
      await sendKeys({ press: 'Escape' });
      await until(() => !isOpen(panel));
    });

    it('does not cover the chat for the user’s own file', async () => {
      const { host, panel } = await mount(scriptedAgent({ replies: ['Read'] }), NARROW);
      await host.session.prompt({ ...user('My file'), attachments: [{ artifact: reference() }] });
      await nextFrame();
      expect([isOpen(panel), textOf(button(panel, 'Show artifacts'))]).to.deep.equal([false, '1']);
    });

    it('closes on Escape, on its backdrop, on Show in chat and when focus leaves', async () => {
      const { host, panel } = await mount(agentWith(named('a.csv')), NARROW);
      const ways = [
        () => sendKeys({ press: 'Escape' }),
        () => find(panel, '.backdrop').click(),
        () => button(panel, 'Show in chat').click(),
        () => host.querySelector('input').focus(),
      ];
      for (const close of ways) {
        await press(button(panel, 'Show artifacts'));
        await until(() => button(panel, 'Show in chat'));
        await close();
        await until(() => !isOpen(panel));
      }
      expect(localStorage.getItem(KEY)).to.equal(null);
    });

    it('stays open under the preview dialog, which returns focus to the row', async () => {
      const { host, panel } = await mount(agentWith(named('a.csv')), NARROW);
      await press(button(panel, 'Show artifacts'));
      await press(await until(() => button(panel, 'Preview')));
      await until(() => find(host, 'dialog')?.open);
      await sendKeys({ press: 'Escape' });
      await until(() => focused().ariaLabel === 'Preview a.csv');
    });
  });
});
