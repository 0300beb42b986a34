import { expect, html } from '@open-wc/testing';
import { STRICT_POLICY } from '../../hosts/support/policy.js';
import { button, find, findAll, textOf, until } from '../../support/dom.js';
import {
  appears,
  mountViewer,
  pdfOf,
  pixelOf,
  says,
  showBytes,
  showText,
  sourceOf,
  stillDocument,
} from '../../support/viewer.js';

const styleOf = (shown, selector) => shown.defaultView.getComputedStyle(shown.querySelector(selector));

describe('under a strict CSP', () => {
  const violations = [];
  before(() => {
    document.addEventListener('securitypolicyviolation', (event) => violations.push(event.effectiveDirective));
    const meta = { httpEquiv: 'Content-Security-Policy', content: STRICT_POLICY };
    document.head.append(Object.assign(document.createElement('meta'), meta));
  });
  // The test's own box has a style attribute.
  afterEach(() => expect(violations.splice(0).filter((name) => name !== 'style-src-attr')).to.eql([]));

  it('Markdown is a document with a source, and prints alone', async () => {
    const viewer = await showText('Report.md', '# Sales\n\n**up**');
    expect(textOf(await appears(viewer, 'h1'))).to.equal('Sales');
    button(viewer, 'Print').click();
    const paper = find(viewer, 'iframe').contentWindow;
    const printed = await new Promise((resolve) => (paper.print = () => resolve(paper.document)));
    expect([printed.title, textOf(printed.body)]).to.eql(['Report', 'Salesup']);
    button(viewer, 'Source').click();
    await says(viewer, '# Sales');
  });

  it('JSON is indented with its numbers whole, or shown as it is with its mistake', async () => {
    const viewer = await showText('a.json', '{"id":9007199254740993,"a":[],"b":"x,{"}');
    await says(viewer, '{ "id": 9007199254740993, "a": [], "b": "x,{" }');
    viewer.content = { fileName: 'a.json', text: '{"a":' };
    await says(viewer, 'has a mistake');
    await says(viewer, '{"a":');
  });

  it('a page keeps its styles, and says that it may not run', async () => {
    const viewer = await showText('a.html', '<style>p { color: red }</style><p style="margin: 7px" onclick="go()">Hi');
    const { color, marginTop } = styleOf(await stillDocument(viewer, 'p'), 'p');
    expect([color, marginTop]).to.eql(['rgb(255, 0, 0)', '7px']);
    expect(violations).not.to.include('style-src-elem');
    button(viewer, 'Run').click();
    await says(viewer, 'does not allow pages to run');
    await new Promise((resolve) => setTimeout(resolve, 100));
    violations.length = 0;
  });

  it('an SVG scales with its frame, and one that breaks off says so', async () => {
    const start = '<svg xmlns="http://www.w3.org/2000/svg" width="1in" height="48"><rect width="96" height="48"/>';
    const viewer = await showText('a.svg', `${start}</svg>`);
    const shown = await stillDocument(viewer, 'rect');
    await until(() => Math.round(shown.querySelector('rect').getBoundingClientRect().width) === 4 * 96);
    viewer.content = { fileName: 'a.svg', text: start };
    await says(viewer, 'damaged');
  });

  it('a diagram follows the theme, and names its mistake only once it is whole', async () => {
    const viewer = await showText('a.mmd', 'flowchart LR\n  Order --> Ship', { streaming: true });
    const shown = await stillDocument(viewer, '.node');
    const light = styleOf(shown, 'text').fill;
    viewer.style.colorScheme = 'dark';
    await until(() => styleOf(shown, 'text').fill !== light);
    viewer.content = { fileName: 'a.mmd', text: 'flowchart LR\n  Order --> Ship[' };
    await viewer.updateComplete;
    expect(textOf(viewer)).not.to.include('mistake');
    viewer.streaming = false;
    await says(viewer, 'line 2');
  });

  it('a PDF has text to select, and only the pages near the view', async () => {
    const pages = Array.from({ length: 500 }, (_, n) => `BT /F 20 Tf 60 700 Td (Sheet ${n + 1}.) Tj ET`);
    const viewer = await showBytes('a.pdf', pdfOf(pages));
    await says(viewer, 'Sheet 1.');
    const [page, text] = ['.page', '.overlay span'].map((each) => find(viewer, each).getBoundingClientRect());
    expect((text.left - page.left) / page.width).to.be.closeTo(0.1, 0.005);
    Object.assign(find(viewer, 'input'), { value: '500' }).dispatchEvent(new Event('change'));
    await says(viewer, 'Sheet 500.');
    expect(findAll(viewer, '.page').length).to.be.below(5);
  });

  it('a PDF is drawn through its soft masks', async () => {
    const canvas = await appears(await showBytes('a.pdf', pdfOf(['/Half gs 1 0 0 rg 0 0 600 800 re f'])), 'canvas');
    const [left, right] = [0.25, 0.75].map((share) => pixelOf(canvas, canvas.width * share, 20));
    expect([left, right]).to.eql([
      [255, 0, 0, 255],
      [255, 255, 255, 255],
    ]);
  });

  it('a PDF that is none says so', async () => says(await showBytes('a.pdf', 'Sign in'), 'damaged'));

  it('two versions show their changed lines and words, and fold the rest', async () => {
    const same = 'same\n'.repeat(20);
    const source = sourceOf({ a: `${same}Sales rose by 4 percent.\r\n`, b: `${same}Sales fell by 4 percent.\nNew.\n` });
    const [compareWith, artifact] = ['a', 'b'].map((id) => ({ id, fileName: 'a.md', mediaType: 'text/markdown' }));
    const viewer = await mountViewer({ artifact, compareWith }, { source });
    await says(viewer, '2 lines added · 1 line removed');
    expect(findAll(viewer, 'mark').map(textOf)).to.eql(['rose', 'fell']);
    button(viewer, 'Show 17 unchanged lines').click();
    await until(() => findAll(viewer, '.row').length === 23);
  });

  it('a host draws the media types that it names, and may decline', async () => {
    const fileRenderers = {
      'model/*': ({ blob }) => html`<b>${blob.size} bytes of model</b>`,
      'text/plain': () => undefined,
    };
    const artifact = { id: 'a', fileName: 'a.stl', mediaType: 'model/stl' };
    const viewer = await mountViewer({ artifact }, { source: sourceOf({ a: 'solid' }), options: { fileRenderers } });
    await says(viewer, '5 bytes of model');
    viewer.content = { fileName: 'a.txt', text: 'plain words' };
    await says(viewer, 'plain words');
  });
});
