import { html } from 'lit';
import { patternOf } from '../../../tables/engine/protocol.js';

/** `text` with each occurrence of `search` marked. */
export function highlighted(text: string, search: string): unknown {
  if (search === '') return text;
  const parts: unknown[] = [];
  let end = 0;
  for (const { 0: match, index } of text.matchAll(patternOf(search))) {
    parts.push(text.slice(end, index), html`<mark>${match}</mark>`);
    end = index + match.length;
  }
  return end === 0 ? text : [...parts, text.slice(end)];
}
