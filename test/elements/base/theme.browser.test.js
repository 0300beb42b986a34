import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { assistant, scriptedAgent } from '../../support/agent.js';
import { mountChat } from '../../support/chat.js';
import { contrastOf } from '../../support/colour.js';
import { find, until } from '../../support/dom.js';

const channel = fc.integer({ min: 0, max: 255 });
const anyColour = fc.tuple(channel, channel, channel).map((channels) => `rgb(${channels.join(' ')})`);
const EXTREMES = ['#000', '#fff', '#ff0', '#0f0', '#0ff', '#00f', '#f00', '#767676'].map((accent) => [accent]);

describe('a theme of three tokens', () => {
  let chat;
  const style = (selector) => getComputedStyle(find(chat, selector));
  function theme(tokens) {
    for (const [name, value] of Object.entries(tokens)) chat.parentElement.style.setProperty(`--agent-${name}`, value);
  }

  beforeEach(async () => {
    const reply = assistant('[A link](https://example.invalid)\n\n```sql\nSELECT 1\n```');
    chat = await mountChat({ session: scriptedAgent({ messages: [reply] }) });
    chat.setInput('Ready to send');
    await until(() => find(chat, '.code-keyword') && find(chat, '[part=send]').ariaDisabled !== 'true');
  });

  for (const [background, text] of [
    ['#fff', '#111'],
    ['#14161c', '#eee'],
  ]) {
    it(`has readable buttons and code on ${background}, with any accent`, () => {
      const isReadable = (accent) => {
        theme({ background, text, accent });
        expect(contrastOf(style('[part=send]').color, accent), 'on the accent').to.be.at.least(4.5);
        expect(contrastOf(style('.code-keyword').color, background), 'code').to.be.at.least(4.5);
      };
      fc.assert(fc.property(anyColour, isReadable), { seed: 1, numRuns: 200, examples: EXTREMES });
    });
  }

  it('gives links the accent, unless they have a stronger one', () => {
    theme({ accent: '#ffd400' });
    expect(style('a').color).to.equal('rgb(255, 212, 0)');
    theme({ 'accent-text': '#6b5900' });
    expect(style('a').color).to.equal('rgb(107, 89, 0)');
  });
});
