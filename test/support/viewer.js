// For element tests of <artifact-viewer>.
import { html } from '@open-wc/testing';
import '../../src/elements/viewers/artifact-viewer.ts';
import { mountParts } from './artifacts.js';
import { find, textOf, until } from './dom.js';

export async function mountViewer(properties, settings) {
  const host = await mountParts(undefined, html`<artifact-viewer></artifact-viewer>`, settings);
  // A strict CSP refuses the box's own style attribute.
  host.style.cssText = 'display: flex; width: 780px; height: 560px';
  return Object.assign(host.querySelector('artifact-viewer'), properties);
}

export const showText = (fileName, text, properties) => mountViewer({ content: { fileName, text }, ...properties });

export const showBytes = (fileName, bytes, mediaType) =>
  mountViewer({ content: { fileName, mediaType, blob: new Blob([bytes]) } });

export const says = (viewer, text) => until(() => textOf(viewer).includes(text));
export const appears = (viewer, selector) => until(() => find(viewer, selector));

/** A source of the given bodies by id, which notes what it is asked for. */
export function sourceOf(files) {
  const asked = [];
  async function download(id) {
    asked.push(id);
    const body = typeof files[id] === 'function' ? await files[id]() : files[id];
    return { body: body instanceof ReadableStream ? body : new Blob([body]).stream() };
  }
  return { asked, download };
}

export function png(width, height, colour = '#f00') {
  const canvas = new OffscreenCanvas(width, height);
  Object.assign(canvas.getContext('2d'), { fillStyle: colour }).fillRect(0, 0, width, height);
  return canvas.convertToBlob();
}

export const pixelOf = (canvas, x, y) => {
  const copy = new OffscreenCanvas(1, 1).getContext('2d');
  copy.drawImage(canvas, -Math.round(x), -Math.round(y));
  return [...copy.getImageData(0, 0, 1, 1).data];
};

/** The document in which HTML, SVG or a diagram is shown, once it has an element that matches `selector`. */
export const stillDocument = (viewer, selector) =>
  until(() => find(viewer, 'iframe')?.contentDocument?.querySelector(selector)?.ownerDocument);

/** A PDF with a page for each content stream. `/F` is Helvetica, and `/Half` a soft mask that hides the right half. */
export function pdfOf(streams) {
  const stream = (text, entries = '') => `<<${entries}/Length ${text.length}>>stream\n${text}\nendstream`;
  const resources =
    '<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>/ExtGState<</Half<</SMask<</S/Luminosity/G 3 0 R>>>>>>>>';
  const kids = streams.map((_, n) => `${4 + 2 * n} 0 R`).join(' ');
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Count ${streams.length}/Kids[${kids}]/MediaBox[0 0 600 800]/Resources${resources}>>`,
    stream(
      '1 g 0 0 300 800 re f 0 g 300 0 300 800 re f',
      '/Subtype/Form/BBox[0 0 600 800]/Group<</S/Transparency/CS/DeviceGray>>',
    ),
    ...streams.flatMap((text, n) => [`<</Type/Page/Parent 2 0 R/Contents ${5 + 2 * n} 0 R>>`, stream(text)]),
  ];
  return `%PDF-1.4\n${objects.map((body, n) => `${n + 1} 0 obj\n${body}\nendobj\n`).join('')}trailer<</Root 1 0 R>>\n%%EOF`;
}
