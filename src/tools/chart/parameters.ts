import { AGGREGATES, CHART_KINDS, INTERVALS, MAX_SERIES } from '../../tables/engine/protocol.js';
import type { Aggregate, ChartKind, Interval } from '../../tables/engine/protocol.js';
import type { ToolParameters } from '../tool.js';

export const SHOW_CHART = 'show_chart';

export interface ChartRequest {
  id: string;
  type: ChartKind;
  x: string;
  y?: string[];
  series?: string;
  aggregate?: Aggregate | 'count';
  interval?: Interval;
  stacked?: boolean;
  horizontal?: boolean;
  countTotalRow?: boolean;
  title: string;
}

export const parameters: ToolParameters = {
  type: 'object',
  properties: {
    id: { type: 'string', description: 'The `artifact.id` of a table.' },
    type: { type: 'string', enum: CHART_KINDS },
    x: {
      type: 'string',
      description: 'The column of categories, dates or slices, or the one whose values a histogram counts.',
    },
    y: {
      type: 'array',
      items: { type: 'string' },
      description: `Up to ${MAX_SERIES} columns of numbers, each a series. Empty to count rows, and for a histogram.`,
    },
    series: { type: 'string', description: 'With at most one `y`: a column whose values each get a series.' },
    aggregate: {
      type: 'string',
      enum: [...AGGREGATES, 'count'],
      description: 'How to combine rows that share an x. Default sum, so choose mean for prices and rates.',
    },
    interval: {
      type: 'string',
      enum: INTERVALS,
      description: 'Groups the dates in x. By default it suits their range.',
    },
    stacked: { type: 'boolean', description: 'Stacks the series. By default bars are grouped and areas stacked.' },
    horizontal: { type: 'boolean', description: 'For bars with long labels.' },
    countTotalRow: { type: 'boolean', description: 'Only if a result was wrong about whether a row is a total.' },
    title: { type: 'string', description: 'Short, and in the language of the user.' },
  },
  required: ['id', 'type', 'x', 'title'],
};
