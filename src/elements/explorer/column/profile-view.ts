import { html } from 'lit';
import type { Profile } from '../../../tables/engine/protocol.js';
import type { explorerStrings } from '../../../i18n/en/explorer.js';
import type { Locale, Translate } from '../../../i18n/locale.js';
import { clip } from '../../base/clip.js';
import { formatValue } from '../format.js';

interface ProfileView {
  profile: Profile;
  isFiltered: boolean;
  t: Translate<typeof explorerStrings>;
  locale: Locale;
  onPick: (value: string) => void;
}

const shareOf = (count: number, all: { count: number }[]) =>
  `--_share:${count / Math.max(...all.map((other) => other.count))}`;

export function profileView(view: ProfileView): unknown {
  const { profile, isFiltered, t, locale } = view;
  const { type, mean, histogram, topValues } = profile;
  const facts = [
    ['type', t(`explorer.type.${type}`)],
    ['empty', locale.number(profile.empty)],
    ['distinct', locale.number(profile.distinct)],
    ['min', profile.min],
    ['max', profile.max],
    ['mean', mean === undefined ? mean : formatValue(mean, type, locale)],
  ] as const;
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
    ${histogram && histogramView(histogram, view)} ${topValues && topValuesView(topValues, view)}
  `;
}

function histogramView(bins: NonNullable<Profile['histogram']>, { profile, t, locale }: ProfileView): unknown {
  const [start, end] = [bins[0]?.from ?? 0, bins.at(-1)?.to ?? 0];
  const format = (value: number) => formatValue(value, profile.type, locale, end - start);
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

function topValuesView(values: NonNullable<Profile['topValues']>, { t, locale, onPick }: ProfileView): unknown {
  return html`
    <h4>${t('explorer.topValues')}</h4>
    <ol class="top-values">
      ${values.map(
        ({ value, count }) => html`
          <li .style=${shareOf(count, values)}>
            <button type="button" title=${t('explorer.keepValue')} @click=${() => onPick(value)}>
              <bdi class="truncate">${clip(value)}</bdi> <span class="meta">${locale.number(count)}</span>
            </button>
          </li>
        `,
      )}
    </ol>
  `;
}
