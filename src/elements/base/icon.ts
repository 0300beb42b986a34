import { html, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { createElement, type IconNode } from 'lucide';

export const icon = (shape: IconNode, className = ''): unknown =>
  guard([shape, className], () => createElement(shape, { class: `icon ${className}`, 'aria-hidden': 'true' }));

export const iconButton = (
  shape: IconNode,
  label: string,
  onClick: (event: MouseEvent) => unknown,
  { disabled = false } = {},
): TemplateResult => html`
  <button type="button" class="icon-button" aria-label=${label} title=${label} ?disabled=${disabled} @click=${onClick}>
    ${icon(shape)}
  </button>
`;
