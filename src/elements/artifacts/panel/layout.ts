export const MIN_WIDTH = 280;
export const MAX_WIDTH = 560;
export const DEFAULT_WIDTH = 340;

const STORAGE_KEY = 'agent-interface.artifact-panel';

/** What a reload keeps of the panel. */
export interface Layout {
  width: number;
  collapsed: boolean;
}

export const clampWidth = (width: number): number => Math.round(Math.min(MAX_WIDTH, Math.max(MIN_WIDTH, width)));

export function loadLayout(): Layout {
  try {
    const { width, collapsed } = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? '{}') as Record<string, unknown>;
    return { width: typeof width === 'number' ? clampWidth(width) : DEFAULT_WIDTH, collapsed: collapsed !== false };
  } catch {
    return { width: DEFAULT_WIDTH, collapsed: true };
  }
}

export function saveLayout(layout: Layout): void {
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(layout));
  } catch {
    // Storage is blocked or full. The layout then lasts as long as the page.
  }
}
