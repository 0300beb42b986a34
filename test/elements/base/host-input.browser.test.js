// The other tests trust these of every browser's launcher.
import { expect, fixture } from '@open-wc/testing';
import { resetMouse, sendKeys, sendMouse } from '@web/test-runner-commands';

describe('the test browser', () => {
  it('is a focused desktop page of 800 by 600', () => {
    expect([innerWidth, innerHeight]).to.eql([800, 600]);
    expect(matchMedia('(pointer: coarse)').matches).to.equal(false);
    expect(new Intl.NumberFormat().format(1234.5)).to.equal('1,234.5');
  });

  it('types, holds modifiers and tabs', async () => {
    const [input, next] = (await fixture('<p><textarea></textarea><button>Next</button></p>')).children;
    const keys = [];
    input.focus();
    await sendKeys({ type: 'Hi (you) 2!' });
    input.onkeydown = (event) => void keys.push(`${event.ctrlKey ? '^' : ''}${event.shiftKey ? '+' : ''}${event.key}`);
    await sendKeys({ down: 'Shift' });
    await sendKeys({ press: 'Enter' });
    await sendKeys({ up: 'Shift' });
    await sendKeys({ down: 'Control' });
    await sendKeys({ press: 'a' });
    await sendKeys({ up: 'Control' });
    expect(input.value.slice(input.selectionStart, input.selectionEnd)).to.equal('Hi (you) 2!\n');
    await sendKeys({ press: 'Tab' });
    expect(keys).to.include.members(['+Enter', '^a', 'Tab']);
    expect(next.matches(':focus')).to.equal(true);
    expect(document.hasFocus()).to.equal(true);
  });

  it('hovers and drags', async () => {
    const target = await fixture('<div style="position:fixed;inset:0"></div>');
    const seen = [];
    for (const type of ['pointerdown', 'pointermove', 'pointerup']) {
      target.addEventListener(type, ({ clientX, clientY, buttons }) =>
        seen.push(`${type} ${[clientX, clientY, buttons]}`),
      );
    }
    await sendMouse({ type: 'move', position: [20, 30] });
    expect(target.matches(':hover')).to.equal(true);
    await sendMouse({ type: 'down' });
    await sendMouse({ type: 'move', position: [60, 70] });
    await sendMouse({ type: 'up' });
    await resetMouse();
    expect(seen).to.include.members(['pointerdown 20,30,1', 'pointermove 60,70,1', 'pointerup 60,70,0']);
  });
});
