// What real pages do around the chat.
import { expect, fixture } from '@open-wc/testing';
import { resetMouse, sendKeys, sendMouse } from '@web/test-runner-commands';
import { httpArtifacts } from '../../../src/index.ts';
import { assistant, scriptedAgent, toolCall, toolResult, user } from '../../support/agent.js';
import { frames, history, inputOf, listText, shows } from '../../support/chat.js';
import { button, find, findAll, focused, textOf, until } from '../../support/dom.js';

const artifactSource = httpArtifacts({ baseUrl: '/mock/artifacts' });
const artifact = { id: 'rows=450&pages', fileName: 'calls.csv', totalRows: 450 };
const transcript = (length = 60) => [
  ...history(length),
  user('List the calls'),
  assistant(toolCall('list')),
  toolResult('list', 'Listed', { details: { artifact } }),
  assistant('The last answer.'),
];

const box = (element) => element.getBoundingClientRect();
const size = (element) => [box(element).width, box(element).height].map(Math.round);

/** A page of `css` and `html`, with a chat in the element that `place` gives. */
async function mount({
  css = '',
  html = '<main></main>',
  place = (page) => page.querySelector('main'),
  messages,
} = {}) {
  const page = await fixture(`<div><style>${css}</style>${html}</div>`);
  const session = scriptedAgent({ messages: messages ?? transcript(), replies: ['A new answer.'] });
  const chat = Object.assign(document.createElement('agent-interface'), { session, artifactSource });
  place(page).append(chat);
  await chat.updateComplete;
  return { page, chat, session };
}

/** Clicks with the real mouse, so it misses a control that is covered, clipped or off the screen. */
async function click(element) {
  await frames(2);
  const { x, y, width, height } = box(element);
  await sendMouse({ type: 'click', position: [x + width / 2, y + height / 2].map(Math.round) });
}

const inView = (chat, text) =>
  until(() => {
    const row = findAll(chat, 'agent-message').findLast((row) => textOf(row).includes(text));
    const list = box(find(chat, 'message-list'));
    return row && box(row).bottom <= list.bottom + 1 && box(row).bottom > list.top;
  }).catch(() => {
    const { scrollTop, clientHeight, scrollHeight } = find(chat, '.scroller');
    throw new Error(`"${text}" is not in view, at ${scrollTop} + ${clientHeight} of ${scrollHeight} px`);
  });

/** The chat shows its end, previews the artifact over the whole page, and sends. */
async function expectUsable(chat) {
  await inView(chat, 'The last answer.');
  expect(findAll(chat, 'agent-message').length).to.be.below(40);

  const preview = await until(() => button(find(chat, 'message-list'), 'Preview'));
  preview.focus();
  await sendKeys({ press: 'Enter' });
  const dialog = await until(() => find(chat, 'dialog[open]'));
  await until(() => textOf(dialog).includes('名前 1'));
  expect(box(dialog).left + box(dialog).width / 2).to.be.closeTo(innerWidth / 2, 10);
  expect(box(dialog).top).to.be.within(0, innerHeight - box(dialog).height);
  await click(button(dialog, 'Close'));
  await until(() => !dialog.isConnected && focused() === preview);

  await click(inputOf(chat));
  await sendKeys({ type: 'Hello' });
  await click(button(chat, 'Send'));
  await inView(chat, 'A new answer.');
}

afterEach(async () => {
  await resetMouse();
  localStorage.clear();
});

describe('in a host’s layout', () => {
  const SIZED = 'width:700px;height:500px';
  const FILLED = {
    'a block': SIZED,
    'a flex row': `${SIZED};display:flex`,
    'a centring flex column': `${SIZED};display:flex;flex-direction:column;align-items:center`,
    'a grid': `${SIZED};display:grid`,
    'a clipped and transformed ancestor': `${SIZED};transform:translate(30px,20px);overflow:hidden;contain:paint`,
  };
  for (const [name, style] of Object.entries(FILLED)) {
    it(`fills ${name}`, async () => {
      const { chat } = await mount({ css: `main{${style}}` });
      await expectUsable(chat);
      expect(size(chat)).to.eql([700, 500]);
    });
  }

  it('takes the room that a header leaves in a flex column', async () => {
    const css = `main{${SIZED};display:flex;flex-direction:column} header{flex:none;height:80px}`;
    const { chat } = await mount({ css, html: '<main><header></header></main>' });
    await expectUsable(chat);
    expect(size(chat)).to.eql([700, 420]);
  });

  it('works while an ancestor is scaled, as in an opening animation', async () => {
    const { chat, page } = await mount({ css: `main{${SIZED};scale:.5}` });
    await inView(chat, 'The last answer.');
    page.querySelector('main').style.scale = '1';
    await frames(2);
    const rows = findAll(chat, 'agent-message')
      .map(box)
      .sort((a, b) => a.top - b.top);
    for (const [index, row] of rows.slice(1).entries()) expect(row.top).to.be.at.least(rows[index].bottom - 1);
    await expectUsable(chat);
  });

  it('has a height of its own, the same for any transcript, where the page sets none', async () => {
    const { chat } = await mount();
    await expectUsable(chat);
    const [, height] = size(chat);
    expect(height).to.be.within(400, 600);
    chat.session = scriptedAgent({ messages: transcript(2000) });
    await inView(chat, 'The last answer.');
    expect(size(chat)[1]).to.equal(height);
  });

  it('keeps to a max-height', async () => {
    const { chat } = await mount({ css: 'agent-interface{max-height:360px}' });
    await expectUsable(chat);
    expect(box(inputOf(chat)).bottom).to.be.below(box(chat).top + 360);
  });

  for (const hidden of ['display:none', 'content-visibility:hidden', 'visibility:hidden;height:0']) {
    it(`shows the end after starting, and after a reply, under ${hidden}`, async () => {
      const { chat, page, session } = await mount({
        css: `main{${SIZED}} .away{${hidden}}`,
        html: '<main class="away"></main>',
      });
      const { classList } = page.querySelector('main');
      await frames(2);
      classList.remove('away');
      await expectUsable(chat);
      classList.add('away');
      await frames(2);
      session.script.replies.push(`${'Long.\n\n'.repeat(40)}Unseen.`);
      await chat.sendMessage('More');
      await frames(2);
      classList.remove('away');
      await inView(chat, 'Unseen.');
    });
  }

  it('works inside a closed shadow root', async () => {
    const place = (page) => page.querySelector('main').attachShadow({ mode: 'closed' });
    const { chat } = await mount({ css: `main{${SIZED}}`, place });
    await inView(chat, 'The last answer.');
    await click(inputOf(chat));
    await sendKeys({ type: 'Hello' });
    await sendKeys({ press: 'Enter' });
    await inView(chat, 'A new answer.');
  });

  it('works inside an open shadow root', async () => {
    const place = (page) => page.querySelector('main').attachShadow({ mode: 'open' });
    await expectUsable((await mount({ css: `main{${SIZED}}`, place })).chat);
  });

  it('works inside a modal dialog, which stays open when Escape closes the preview', async () => {
    const { chat, page } = await mount({ css: `main{${SIZED}}`, html: '<dialog><main></main></dialog>' });
    const modal = page.querySelector('dialog');
    modal.showModal();
    await expectUsable(chat);
    button(find(chat, 'message-list'), 'Preview').focus();
    await sendKeys({ press: 'Enter' });
    await until(() => find(chat, '[role=gridcell]'));
    await sendKeys({ press: 'Escape' });
    await until(() => !find(chat, 'dialog'));
    expect(modal.open).to.equal(true);
  });

  it('does not submit a form around it', async () => {
    const { chat, page } = await mount({
      css: `main{${SIZED}}`,
      html: '<form><main></main><button>Go</button></form>',
    });
    let submitted = false;
    page.addEventListener('submit', (event) => (event.preventDefault(), (submitted = true)));
    await expectUsable(chat);
    expect(submitted).to.equal(false);
  });

  it('neither scrolls the page nor takes the focus when it appears or a reply arrives', async () => {
    const { chat, page } = await mount({ css: `main{${SIZED};margin-top:2000px}`, html: '<input><main></main>' });
    const field = page.querySelector('input');
    field.focus();
    await chat.sendMessage('Hello');
    await inView(chat, 'A new answer.');
    expect([scrollY, document.activeElement === field]).to.eql([0, true]);
  });
});

describe('under a host’s CSS', () => {
  const PROPERTIES =
    `color fontFamily fontSize fontStyle fontWeight fontVariantCaps lineHeight letterSpacing wordSpacing
    textAlign textIndent textShadow textTransform whiteSpace wordBreak hyphens listStyleType cursor caretColor
    webkitTextFillColor`.split(/\s+/);
  const INHERITED = `color:red;font:italic small-caps 900 30px/3 serif;letter-spacing:4px;word-spacing:9px;text-align:right;
    text-indent:40px;text-shadow:1px 1px red;text-transform:uppercase;white-space:pre;word-break:break-all;hyphens:auto;
    list-style:none;cursor:pointer;caret-color:transparent;-webkit-text-fill-color:red`;
  const important = (declarations) => declarations.replace(/;|$/g, '!important;');
  const RESETS = {
    'a border-box reset': '*,::before,::after{box-sizing:border-box;margin:0;padding:0;border:0 solid}',
    'all: unset': 'main *{all:unset}',
    'all: initial': 'main *{all:initial}',
    'all: revert': 'main *{all:revert}',
    'all: unset !important': 'main *{all:unset!important}',
    'inherited text styles': `main{${INHERITED}}`,
    '!important on everything': `main *{${important(INHERITED)}} button,textarea,p,div div div{display:none!important}`,
    'a small root font': 'html{font-size:62.5%}',
  };

  /** Where the main pieces are in the chat, and how their text looks. */
  async function appearance(css) {
    const messages = [user('Question'), assistant('Text\n\n- item\n\n1. step')];
    const { chat, page } = await mount({ css: `main{width:700px;height:500px}${css}`, messages });
    await shows(chat, 'step');
    await frames(3);
    const origin = box(page.querySelector('main'));
    const look = ['[part~=bubble]', 'p', 'ul li', 'ol li', 'textarea', '[part~=send]'].map((selector) => {
      const element = find(chat, selector);
      const style = getComputedStyle(element);
      const place = [box(element).x - origin.x, box(element).y - origin.y].map(Math.round);
      return {
        selector,
        place,
        size: size(element),
        ...Object.fromEntries(PROPERTIES.map((name) => [name, style[name]])),
      };
    });
    page.remove();
    return look;
  }

  for (const [name, css] of Object.entries(RESETS)) {
    it(`looks the same with ${name}`, async () => {
      const plain = await appearance('');
      expect(await appearance(css)).to.eql(plain);
    });
  }
});

describe('beside a host’s keyboard shortcuts', () => {
  /** The usual guard, which sees only the shadow host and so takes every key for a shortcut. */
  function shortcuts(page) {
    const fired = [];
    page.addEventListener('keydown', (event) => {
      if (event.target.matches('input, textarea') || ['Control', 'Shift', 'Enter', 'Tab'].includes(event.key)) return;
      fired.push(event.key);
      if (event.key !== 'Escape') event.preventDefault();
    });
    return fired;
  }

  it('keeps what is typed in the editor and in a dialog, and lets Ctrl+K through', async () => {
    const { chat, page } = await mount({ css: 'main{height:500px}' });
    const fired = shortcuts(page);
    chat.focus();
    await sendKeys({ type: 'g / j?' });
    expect(inputOf(chat).value).to.equal('g / j?');

    (await until(() => button(find(chat, 'message-list'), 'Preview'))).click();
    await until(() => focused().matches('[role=grid]'));
    const search = find(chat, 'input[type=search]');
    search.focus();
    await sendKeys({ type: '/j' });
    expect(search.value).to.equal('/j');
    expect(fired).to.eql([]);

    await sendKeys({ down: 'Control' });
    await sendKeys({ press: 'k' });
    await sendKeys({ up: 'Control' });
    expect(fired).to.eql(['k']);
  });
});

describe('two chats on a page', () => {
  it('share no messages, draft, options, language or dialog', async () => {
    const css = 'main{display:flex;height:500px}';
    const { chat: first, page } = await mount({ css });
    const session = scriptedAgent({ replies: ['Only here.'] });
    const second = Object.assign(document.createElement('agent-interface'), { session, noFind: true });
    second.strings = { 'editor.send': 'Go' };
    page.querySelector('main').append(second);
    first.setInput('A draft');
    await second.sendMessage('Mine');
    await shows(second, 'Only here.');
    (await until(() => button(find(first, 'message-list'), 'Preview'))).click();
    await until(() => find(first, 'dialog[open]'));

    expect(listText(first)).not.to.match(/Mine|Only here/);
    expect(listText(second)).not.to.match(/Answer|calls\.csv/);
    expect([first, second].map((chat) => inputOf(chat).value)).to.eql(['A draft', '']);
    const has = (name) => [first, second].map((chat) => Boolean(button(chat, name)));
    expect([has('Find'), has('Send'), has('Go')]).to.eql([
      [true, false],
      [true, false],
      [false, true],
    ]);
    expect(find(second, 'dialog')).to.equal(undefined);
  });
});

describe('the parts alone', () => {
  it('work together in a host’s grid, given one session', async () => {
    const page = await fixture(`<div style="display:grid;grid-template:1fr auto/auto 1fr;height:520px">
      <artifact-panel style="grid-row:span 2"></artifact-panel><message-list></message-list><message-editor></message-editor>
    </div>`);
    const session = scriptedAgent({ messages: transcript(), replies: ['A new answer.'] });
    for (const part of page.children) Object.assign(part, { session, artifactSource });
    await expectUsable(page);
    expect(size(page)[1]).to.equal(520);

    const [panel, list] = page.children;
    button(panel, 'Show artifacts')?.click();
    await list.showMessage(0);
    await inView(page, 'Question 0.');
    (await until(() => button(panel, 'Show in chat'))).click();
    await until(() => {
      const card = find(list, 'artifact-card');
      return card && box(card).top >= box(list).top && box(card).top < box(list).bottom;
    });
  });
});
