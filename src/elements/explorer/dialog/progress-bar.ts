import { html, nothing } from 'lit';
import { X } from 'lucide';
import { iconButton } from '../../base/icon.js';

interface Progress {
  label: string;
  /** Unknown when left out. */
  fraction?: number;
  detail?: string;
  cancelLabel: string;
  onCancel: () => void;
}

export const progressBar = ({ label, fraction, detail, cancelLabel, onCancel }: Progress): unknown => html`
  <div class="progress meta">
    <span aria-hidden="true">${label}</span>
    <progress aria-label=${label} value=${fraction ?? nothing}></progress>
    <span dir="auto">${detail}</span>
    ${iconButton(X, cancelLabel, onCancel)}
  </div>
`;
