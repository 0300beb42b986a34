import { html, nothing } from 'lit';
import type { Filter, Profile, ValueCount } from '../../../tables/engine/protocol.js';
import { DAY_MS } from '../../../tables/types/iso-dates.js';
import { plainCell } from '../../../tables/types/reading.js';
import type { explorerStrings } from '../../../i18n/en/explorer.js';
import type { Locale, Translate } from '../../../i18n/locale.js';
import { clip } from '../../base/clip.js';
import { areYears, formatExact, formatNumber, formatterOf, notationOf, type Notation } from '../format.js';

interface ProfileView {
  profile: Profile;
  isFiltered: boolean;
  t: Translate<typeof explorerStrings>;
  locale: Locale;
  onFilter: (filter: Omit<Filter, 'column'>) => unknown;
}

/** The mean of days is a day, and that of times needs no fraction of a second. */
const TIME_STEPS: Partial<Record<string, number>> = { date: DAY_MS, datetime: 1000, time: 1000, duration: 1 };

const shareOf = (count: number, all: { count: number }[]) =>
  `--_share:${count / Math.max(...all.map((other) => other.count))}`;

const holdsYears = ({ min, max }: Profile) => areYears([Number(min), Number(max)]);

/** The computed figures of a column as text. */
function figuresOf(profile: Profile, notation: Notation): Partial<Record<'sum' | 'mean' | 'median', string>> {
  const { format, sum, mean, median } = profile;
  if (mean === undefined || median === undefined) return {};
  const step = TIME_STEPS[format.type];
  const centres = [mean, Number(median)].map((value) => (step ? Math.floor(value / step) * step : value));
  const extremes = step ? [] : [profile.min, profile.max].map((cell) => Number(plainCell(cell ?? '', format)));
  const formatCentre = formatterOf(format, notation, [...centres, ...extremes], {
    areMeans: true,
    areYears: holdsYears(profile),
  });
  const [meanText, medianText] = centres.map(formatCentre);
  return {
    sum: sum && formatExact(sum, format, notation),
    mean: meanText,
    median: step ? medianText : formatExact(median, format, notation, !holdsYears(profile)),
  };
}

export function profileView(view: ProfileView): unknown {
  const { profile, isFiltered, t, locale, onFilter } = view;
  const { histogram, topValues } = profile;
  const notation = notationOf(locale, profile.format);
  const { sum, mean, median } = figuresOf(profile, notation);
  const facts = [
    ['empty', formatNumber(profile.missing, notation)],
    ['distinct', formatNumber(profile.distinct, notation)],
    ['min', profile.min],
    ['max', profile.max],
    ['sum', sum],
    ['mean', mean],
    ['median', median],
  ] as const;
  const keep = (value: string) => onFilter({ operator: 'is', values: [value.trim()] });
  return html`
    <h4>${t(isFiltered ? 'explorer.profileOfMatches' : 'explorer.profileOfAll', { count: profile.rows })}</h4>
    <dl>
      ${facts.map(
        ([name, value]) =>
          value &&
          html`<dt>${t(`explorer.${name}`)}</dt>
            <dd class="truncate" title=${clip(value)}><bdi>${clip(value)}</bdi></dd>`,
      )}
    </dl>
    ${profile.misfits > 0 ? misfitsView(view) : nothing} ${histogram && histogramView(histogram, notation, view)}
    ${topValues && topValuesView(topValues, notation, t, keep)}
  `;
}

function misfitsView({ profile, t, onFilter }: ProfileView): unknown {
  return html`
    <div class="misfits">
      <span>${t('explorer.misfits', { count: profile.misfits })}</span>
      <ul class="meta">
        ${profile.topMisfits.map(({ value }) => html`<li class="truncate"><bdi>${clip(value)}</bdi></li>`)}
      </ul>
      <button type="button" class="outlined" @click=${() => onFilter({ operator: 'misfit', values: [] })}>
        ${t('explorer.showMisfits')}
      </button>
    </div>
  `;
}

function histogramView(bins: NonNullable<Profile['histogram']>, notation: Notation, { profile, t }: ProfileView) {
  const [start, end] = [bins[0]?.from ?? 0, bins.at(-1)?.to ?? 0];
  const edges = bins.map(({ from }) => from);
  const format = formatterOf(profile.format, notation, edges, { areYears: holdsYears(profile) });
  const bar = ({ from, to, count }: (typeof bins)[number]) => {
    const text = t('explorer.bin', { from: format(from), to: format(to), count });
    return html`<li title=${text} class=${count ? 'filled' : ''} .style=${shareOf(count, bins)}>
      <span class="visually-hidden">${text}</span>
    </li>`;
  };
  return html`
    <h4>${t('explorer.histogram')}</h4>
    <ol class="histogram" dir="ltr">
      ${bins.map(bar)}
    </ol>
    <div class="ends meta" dir="ltr" aria-hidden="true"><span>${format(start)}</span><span>${format(end)}</span></div>
  `;
}

function topValuesView(
  values: ValueCount[],
  notation: Notation,
  t: ProfileView['t'],
  keep: (value: string) => unknown,
) {
  return html`
    <h4>${t('explorer.topValues')}</h4>
    <ol class="top-values">
      ${values.map(
        ({ value, count }) => html`
          <li .style=${shareOf(count, values)}>
            <button type="button" title=${t('explorer.keepValue')} @click=${() => keep(value)}>
              <bdi class="truncate">${clip(value)}</bdi> <span class="meta">${formatNumber(count, notation)}</span>
            </button>
          </li>
        `,
      )}
    </ol>
  `;
}
