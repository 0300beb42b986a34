import { html, type TemplateResult } from 'lit';
import type { IconNode } from 'lucide';
import { icon } from '../base/icon.js';

export interface MenuItem {
  shape: IconNode;
  label: string;
  run: () => unknown;
}

const GAP = 4;

/** Moves the focus among `items` by the arrow keys, Home and End. */
export function moveFocus(event: KeyboardEvent, items: HTMLElement[], from: number): void {
  const last = items.length - 1;
  const to = { ArrowDown: Math.min(from + 1, last), ArrowUp: Math.max(from - 1, 0), Home: 0, End: last }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  event.stopPropagation();
  items[to]?.focus();
}

/** Shows a menu in the top layer, under its button or above it where there is no room. */
export function showMenu(menu: HTMLElement, button: HTMLElement): void {
  menu.showPopover();
  const anchor = button.getBoundingClientRect();
  const { width, height } = menu.getBoundingClientRect();
  const left = menu.matches(':dir(rtl)') ? anchor.left : anchor.right - width;
  const fitsBelow = anchor.bottom + GAP + height <= innerHeight;
  menu.style.setProperty('left', `${Math.max(GAP, Math.min(left, innerWidth - width - GAP))}px`);
  menu.style.setProperty('top', `${fitsBelow ? anchor.bottom + GAP : Math.max(GAP, anchor.top - GAP - height)}px`);
  menu.querySelector('button')?.focus();
}

/** `close` is told whether the focus should go back to the menu's button. */
export function menuTemplate(label: string, items: MenuItem[], close: (refocus: boolean) => void): TemplateResult {
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === 'Escape' || event.key === 'Tab') {
      event.preventDefault();
      event.stopPropagation();
      close(true);
      return;
    }
    const buttons = [...(event.currentTarget as HTMLElement).querySelectorAll('button')];
    moveFocus(event, buttons, buttons.indexOf(event.target as HTMLButtonElement));
  };
  const onToggle = (event: ToggleEvent) => event.newState === 'closed' && close(false);
  const choose = ({ run }: MenuItem) => {
    close(true);
    run();
  };
  return html`
    <div id="menu" role="menu" popover aria-label=${label} @keydown=${onKeyDown} @toggle=${onToggle}>
      ${items.map(
        (item) =>
          html`<button role="menuitem" tabindex="-1" @click=${() => choose(item)}>
            ${icon(item.shape)}${item.label}
          </button>`,
      )}
    </div>
  `;
}
