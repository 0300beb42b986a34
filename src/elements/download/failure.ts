import { css, html, nothing, type TemplateResult } from 'lit';
import { CircleAlert } from 'lucide';
import { isLasting } from '../../artifacts/source/failures.js';
import type { ArtifactFailure } from '../../artifacts/source/source.js';
import { icon } from '../base/icon.js';
import { artifactStrings } from '../../i18n/en/artifacts.js';
import { commonStrings } from '../../i18n/en/common.js';
import type { Locale } from '../../i18n/locale.js';

export const failureStyles = css`
  .notice {
    container: notice / inline-size;
    flex-wrap: wrap;
    justify-content: flex-end;
    gap: calc(var(--_space) * 1.5);
    padding: calc(var(--_space) * 1.5) var(--_2);
    font-size: var(--_small);
    line-height: 1.4;
  }

  .notice > .outlined {
    flex: none;
    padding: 0 var(--_2);
    background: var(--_background);
  }

  /* The buttons go below, rather than squeeze the message. */
  @container notice (width < 360px) {
    .notice > span {
      flex-basis: calc(100% - 3em);
    }
  }
`;

/** The content of an error notice. A failure is `spoken` only where the reader has just asked for something. */
export const noticeContent = (
  message: string,
  remedy: string | undefined,
  act: () => unknown,
  spoken: boolean,
): TemplateResult => html`
  ${icon(CircleAlert)}
  <span role=${spoken ? 'alert' : nothing}>${message}</span>
  ${remedy && html`<button type="button" class="outlined" @click=${act}>${remedy}</button>`}
`;

export const failureContent = (
  locale: Locale,
  reason: ArtifactFailure,
  retry: () => unknown,
  spoken: boolean,
): TemplateResult =>
  noticeContent(
    locale.translate(artifactStrings, `artifacts.error.${reason}`),
    isLasting(reason) ? undefined : locale.translate(commonStrings, 'common.retry'),
    retry,
    spoken,
  );
