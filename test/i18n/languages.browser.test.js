import { expect, fixture } from '@open-wc/testing';
import { scriptedAgent } from '../support/agent.js';
import { mockSource, reference, resultWith } from '../support/artifacts.js';
import { inputOf, mountChat, shows } from '../support/chat.js';
import { button, find, until } from '../support/dom.js';

const PLACEHOLDERS = { en: 'Write a message…', de: 'Nachricht schreiben…', fr: 'Écrivez un message…', zh: '输入消息…' };
const speaks = (chat, language) => until(() => inputOf(chat)?.placeholder === PLACEHOLDERS[language]);

function mountTable(properties) {
  const artifact = reference('rows=38263', { sizeBytes: 2_816_400 });
  const session = scriptedAgent({ messages: [resultWith(artifact)] });
  return mountChat({ session, artifactSource: mockSource(), ...properties });
}

describe('the language', () => {
  it('is loaded only when a page asks for it', async () => {
    const loaded = () =>
      performance.getEntriesByType('resource').filter(({ name }) => /\/(de|fr|zh-hans)\b/.test(name));
    const chat = await mountChat({ session: scriptedAgent() });
    await speaks(chat, 'en');
    expect(loaded()).to.have.length(0);
    chat.lang = 'fr';
    await speaks(chat, 'fr');
    await until(() => loaded().length === 1);
  });

  it('is the nearest lang, through shadow roots, and follows changes', async () => {
    const outer = await fixture('<div lang="de-AT"><div></div></div>');
    const inner = outer.firstChild.attachShadow({ mode: 'open' }).appendChild(document.createElement('div'));
    const chat = Object.assign(document.createElement('agent-interface'), { session: scriptedAgent() });
    inner.append(chat);
    await chat.updateComplete;
    await speaks(chat, 'de');
    outer.lang = 'fr_CA';
    await speaks(chat, 'fr');
    inner.lang = 'zh';
    await speaks(chat, 'zh');
    inner.lang = 'not a language';
    await speaks(chat, 'en');
  });

  it('sets the words, numbers and sizes of each chat on a page', async () => {
    const chats = [];
    for (const lang of ['de', 'zh-CN', 'en']) chats.push(await mountTable({ lang }));
    await shows(chats[0], '38.263 Zeilen · 2,8 MB');
    await shows(chats[1], '38,263 行 · 2.8 MB');
    await shows(chats[2], '38,263 rows · 2.8 MB');
  });

  for (const lang of ['zh-TW', 'zh-HK', 'zh-Hant']) {
    it(`is never Simplified Chinese for ${lang}`, async () => {
      const chat = await mountChat({ session: scriptedAgent(), lang: 'zh-Hans-HK' });
      await speaks(chat, 'zh');
      chat.lang = lang;
      await speaks(await mountChat({ session: scriptedAgent(), lang: 'zh-SG' }), 'zh');
      expect(inputOf(chat).placeholder).to.equal(PLACEHOLDERS.en);
    });
  }

  it('gives way to the strings of one chat, and only there', async () => {
    const strings = { 'editor.send': 'Los', 'artifacts.rows': { one: '{count} Anruf', other: '{count} Anrufe' } };
    const [chat, other] = [await mountTable({ lang: 'de', strings }), await mountTable({ lang: 'de' })];
    await shows(chat, '38.263 Anrufe');
    await speaks(chat, 'de');
    await shows(other, '38.263 Zeilen');
    expect([chat, other].map((each) => Boolean(button(each, 'Los')))).to.eql([true, false]);
    chat.strings = undefined;
    await shows(chat, '38.263 Zeilen');
  });

  it('runs from right to left under dir', async () => {
    const chat = await mountTable({ dir: 'rtl' });
    const left = (selector) => find(chat, selector).getBoundingClientRect().left;
    expect(left('artifact-panel')).to.be.below(left('message-list'));
    expect(left('[part=send]')).to.be.below(left('[aria-label="Attach files"]'));
  });
});
