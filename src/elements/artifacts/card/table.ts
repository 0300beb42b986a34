import { html, nothing, type TemplateResult } from 'lit';
import type { ArtifactPage } from '../../../artifacts/source/source.js';
import { formatsOfSample } from '../../../tables/types/infer-type.js';
import { isQuantity } from '../../../tables/types/reading.js';
import { clip } from '../../base/clip.js';

export const MAX_COLUMNS = 50;
/** Shorter text always fits its column. */
const TOOLTIP_FROM = 20;

function cell(text = ''): TemplateResult {
  const shown = clip(text);
  return html`<span class="truncate" dir="auto" title=${shown.length > TOOLTIP_FROM ? shown : nothing}>${shown}</span>`;
}

export function pageTable({ columns, columnTypes, rows }: ArtifactPage): TemplateResult {
  const shown = columns.slice(0, MAX_COLUMNS);
  const kinds = formatsOfSample(shown, rows, columnTypes).map(({ type }) => (isQuantity(type) ? 'number' : nothing));
  return html`
    <table>
      <thead>
        <tr>
          ${shown.map((name, at) => html`<th scope="col" class=${kinds[at]}>${cell(name)}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          (row) => html`
            <tr>
              ${kinds.map((kind, at) => html`<td class=${kind}>${cell(row[at])}</td>`)}
            </tr>
          `,
        )}
      </tbody>
    </table>
  `;
}
