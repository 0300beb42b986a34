import { html, type TemplateResult } from 'lit';
import { shareAt, type Figure } from './figure.js';

function rowsOf(figure: Figure): string[][] {
  const { kind, places, series, legend, xName, yName, formatX } = figure;
  if (kind === 'scatter') {
    const named = (name: string) => (legend.length > 0 ? [name] : []);
    const dots = series.flatMap(({ name, points, format }) =>
      points.map(({ x, y }) => [...named(name), formatX(x), format(y)]),
    );
    return [[...named(figure.splitName ?? 'Y'), xName, yName], ...dots];
  }
  const shares = (text: () => string) => (kind === 'pie' ? [text()] : []);
  const valuesAt = (index: number) =>
    series.map(({ values, format }) => (typeof values[index] === 'number' ? format(values[index]) : ''));
  return [
    [xName, ...series.map(({ name }) => name), ...shares(() => '%')],
    ...places.map((_, index) => [figure.labelAt(index), ...valuesAt(index), ...shares(() => shareAt(figure, index))]),
  ];
}

/** Every value that a figure draws. */
export function dataTable(figure: Figure, label: string): TemplateResult {
  const [header = [], ...rows] = rowsOf(figure);
  return html`
    <div class="data" role="group" aria-label=${label} tabindex="0" .style=${`--_columns: ${header.length}`}>
      <table>
        <tr>
          ${header.map((name) => html`<th scope="col"><bdi>${name}</bdi></th>`)}
        </tr>
        ${rows.map(
          (cells) =>
            html`<tr>
              ${cells.map((cell) => html`<td><bdi>${cell}</bdi></td>`)}
            </tr>`,
        )}
      </table>
    </div>
  `;
}
