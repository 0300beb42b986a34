import { aTimeout, expect } from '@open-wc/testing';
import { button, find, until } from '../../support/dom.js';
import { says, showBytes, showText, stillDocument } from '../../support/viewer.js';

/** Long enough for a request that a page has set off to arrive. */
const QUIET_MS = 700;

let url, udpPort, heard;
beforeEach(async () => {
  const listener = await (await fetch('/mock/listener')).json();
  url = `http://127.0.0.1:${listener.port}`;
  udpPort = listener.udpPort;
  heard = () => aTimeout(QUIET_MS).then(async () => (await fetch(`/mock/listener?port=${listener.port}`)).json());
});

const svg = () => `<svg xmlns="http://www.w3.org/2000/svg" width="90" height="90" onload="top.reached = 1">
  <style>@import '${url}/import'; rect { fill: url(${url}/fill#a) }</style><script>top.reached = 1</script>
  <image href="${url}/image" width="9" height="9"/><use xlink:href="${url}/use#a"/>
  <a href="${url}/link"><set attributeName="href" to="${url}/set"/><rect width="9" height="9" filter="url(${url}/f#a)"/></a>
  <foreignObject><img src="${url}/foreign"/></foreignObject></svg>`;

const page = () => `<meta http-equiv="refresh" content="0;url=${url}/refresh"><base href="${url}/">
  <link rel="preconnect" href="${url}"><link rel="stylesheet" href="${url}/sheet"><script src="${url}/script"></script>
  <style>@font-face { font-family: f; src: url(${url}/font) } h1 { font-family: f; background: url(${url}/css) }</style>
  <h1 style="border-image: url(${url}/inline) 1; border: solid">Title</h1><a href="${url}/link" ping="${url}/ping">Link</a>
  <img src="${url}/img" srcset="${url}/set 2x" onerror="top.reached = 1"><video src="${url}/video" poster="${url}/poster"></video>
  <iframe src="${url}/frame"></iframe><iframe srcdoc="<link rel=preconnect href=${url}>"></iframe>
  <object data="${url}/object"></object><form action="${url}/form"><button>Send</button></form>${svg()}`;

/** Runs a page, and resolves to what its script passes to `report`. */
async function run(script, markup = '') {
  const viewer = await showText(
    'a.html',
    `${markup}<script>const report = (value) => top.postMessage({ value }, '*'); ${script}</script>`,
  );
  let reported;
  addEventListener('message', ({ data }) => (reported ??= data.value));
  const start = await until(() => button(viewer, 'Run'));
  await stillDocument(viewer, 'body');
  expect(reported).to.equal(undefined);
  start.click();
  return until(() => reported);
}

describe('untrusted files', () => {
  it('are judged by a listener that hears', async () => {
    new Image().src = `${url}/control`;
    await until(async () => (await heard()).includes('GET /control HTTP/1.1'));
  });

  for (const [name, text] of Object.entries({ 'a.html': page, 'a.svg': svg })) {
    it(`${name} runs nothing and loads nothing, even when clicked`, async () => {
      const viewer = await showText(name, text());
      const shown = await stillDocument(viewer, 'a');
      await says(viewer, 'not loaded here');
      expect(find(viewer, 'iframe').sandbox.contains('allow-scripts')).to.equal(false);
      for (const each of shown.querySelectorAll('a, button'))
        each.dispatchEvent(new MouseEvent('click', { bubbles: true }));
      expect(await heard()).to.eql([]);
      expect(window.reached).to.equal(undefined);
      expect(find(viewer, 'iframe').contentDocument === shown).to.equal(true);
    });
  }

  it('a running page reaches neither the host nor the network', async () => {
    localStorage.secret = 'host';
    const script = `
      const attempt = (act) => { try { return act() ?? 'nothing' } catch { return 'refused' } };
      fetch('${url}/fetch').catch(() => {});
      new Image().src = '${url}/late';
      attempt(() => new WebSocket('${url.replace('http', 'ws')}'));
      attempt(() => navigator.sendBeacon('${url}/beacon'));
      attempt(() => open('${url}/popup'));
      attempt(() => {
        const peer = new RTCPeerConnection({ iceServers: [{ urls: 'stun:127.0.0.1:${udpPort}' }] });
        peer.createDataChannel('a');
        peer.setLocalDescription();
      });
      localStorage.setItem('own', 1);
      report([() => top.document.title, () => parent.document.title, () => localStorage.secret, () => localStorage.getItem('own')].map(attempt));`;
    expect(await run(script, page())).to.eql(['refused', 'refused', 'nothing', '1']);
    expect(await heard()).to.eql([]);
  });

  it('a running page cannot leave for another address', async () => {
    await run(`report(true); try { parent.location = '${url}/outer' } catch {} location = '${url}/self'`);
    expect((await heard()).filter((each) => each !== 'connection')).to.eql([]);
  });

  it('a playlist is not handed to the player', async () => {
    await says(await showBytes('a.mp4', `#EXTM3U\n#EXTINF:1,\n${url}/part.ts\n`, 'video/mp4'), 'cannot be played');
    expect(await heard()).to.eql([]);
  });
});
