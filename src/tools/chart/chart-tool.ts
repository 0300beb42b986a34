import type { ArtifactReference } from '../../artifacts/reference.js';
import type { ArtifactSource } from '../../artifacts/source/source.js';
import { requireDestination } from '../../artifacts/store/check.js';
import type { ArtifactStore } from '../../artifacts/store/store.js';
import { requireCount } from '../../shared/checks.js';
import type { Tool } from '../tool.js';
import { parameters, SHOW_CHART, type ChartRequest } from './parameters.js';

export interface ChartToolOptions {
  /** Where tables are read and charts are kept. */
  store: ArtifactStore;
  scope: string;
  /** Where else to look for a table that is not in this scope of the store. */
  source?: ArtifactSource;
  /** The largest table, which is held in memory while its chart is made. 200 MB by default, and 525 MB at most. */
  maxBytes?: number;
}

/** The `show_chart` tool, with which the model draws a table by naming it and its columns. */
export function chartTool(options: ChartToolOptions): Tool<{ artifact: ArtifactReference }> {
  const { maxBytes = 200e6 } = options;
  requireDestination({ ...options, tool: SHOW_CHART });
  requireCount('maxBytes', maxBytes, 1);
  let last: Promise<unknown> = Promise.resolve();

  return {
    name: SHOW_CHART,
    label: 'Show chart',
    description:
      'Draws a chart of a table artifact in your reply, from all of its rows. Name the columns; do not pass data, ' +
      'and do not draw or link the chart again. It groups and adds up rows by itself. To filter, join or compute ' +
      'first, chart the result of a query.',
    parameters,
    execute(_toolCallId, args, signal) {
      // Models ask for several charts at once. One at a time, only one table is in memory.
      const result = last.then(async () => {
        const { showChart } = await import('./show-chart.js');
        return showChart(args as ChartRequest, { ...options, maxBytes }, signal);
      });
      last = result.catch(() => undefined);
      return result;
    },
  };
}
