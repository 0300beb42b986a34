/** How wide the panel can be, and is at first. */
export interface WidthRange {
  min: number;
  max: number;
  initial: number;
}

export const WIDTHS = {
  width: { min: 280, max: 560, initial: 340 },
  splitWidth: { min: 360, max: 1600, initial: 680 },
} satisfies Record<string, WidthRange>;

const STORAGE_KEY = 'agent-interface.artifact-panel';
/** Version 1 had no number, and only `width` and `collapsed`. */
const VERSION = 2;

/** What a reload keeps of the panel. */
export interface Layout {
  /** Of the list. */
  width: number;
  /** Of an open artifact. */
  splitWidth: number;
  collapsed: boolean;
  /** Whether Preview opens a table in the panel, rather than in the dialog. */
  takesTables: boolean;
}

export const clampWidth = (width: unknown, { min, max, initial }: WidthRange): number =>
  typeof width === 'number' ? Math.round(Math.min(max, Math.max(min, width))) : initial;

export function loadLayout(): Layout {
  const { width, splitWidth, collapsed, takesTables } = storedLayout();
  return {
    width: clampWidth(width, WIDTHS.width),
    splitWidth: clampWidth(splitWidth, WIDTHS.splitWidth),
    collapsed: collapsed !== false,
    takesTables: takesTables === true,
  };
}

function storedLayout(): Partial<Record<keyof Layout, unknown>> {
  try {
    return { ...(JSON.parse(localStorage.getItem(STORAGE_KEY) ?? '{}') as object) };
  } catch {
    return {};
  }
}

export function saveLayout(layout: Layout): void {
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify({ version: VERSION, ...layout }));
  } catch {
    // Storage is blocked or full. The layout then lasts as long as the page.
  }
}
