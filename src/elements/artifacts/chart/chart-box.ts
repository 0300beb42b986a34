import { html } from 'lit';
import type { ArtifactReference } from '../../../artifacts/reference.js';
import type { Environment } from '../../base/environment.js';
import { lazily } from '../../base/lazily.js';

/** A stored chart, whose code loads when the first one is shown. */
export const chartBox = ({ chat }: Environment, artifact: ArtifactReference): unknown =>
  html`${lazily(chat, () => import('./stored-chart.js'))}
    <artifact-stored-chart .artifact=${artifact}></artifact-stored-chart>`;
