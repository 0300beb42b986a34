import type { Model } from '../chat/model.js';

const LEVELS = ['off', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'] as const;

export type ThinkingLevel = (typeof LEVELS)[number];

/** In pi's `thinkingLevelMap`, `null` rules a level out, and the two highest exist only where they are named. */
export function levelsOf(model: Model): ThinkingLevel[] {
  if (!model.reasoning) return ['off'];
  const { thinkingLevelMap: map = {} } = model as { thinkingLevelMap?: Record<string, unknown> };
  return LEVELS.filter((level) => (level === 'xhigh' || level === 'max' ? Boolean(map[level]) : map[level] !== null));
}

/** The level that pi will really use: the next one up that the model has, or else its highest. */
export function nearestLevel(model: Model, wanted = 'off'): ThinkingLevel {
  const levels = levelsOf(model);
  const rank = LEVELS.indexOf(wanted as ThinkingLevel);
  return levels.find((level) => LEVELS.indexOf(level) >= rank) ?? levels.at(-1) ?? 'off';
}
