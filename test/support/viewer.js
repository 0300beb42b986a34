// For element tests of <artifact-viewer>.
import { html } from '@open-wc/testing';
import '../../src/elements/viewers/artifact-viewer.ts';
import { mountParts } from './artifacts.js';
import { find, textOf, until } from './dom.js';

export async function mountViewer(properties, settings) {
  const host = await mountParts(undefined, html`<artifact-viewer></artifact-viewer>`, settings);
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
