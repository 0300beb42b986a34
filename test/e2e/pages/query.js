import { queryTool } from 'agent-interface/duckdb';
import { openStorage } from 'agent-interface/storage';
import { tableResult } from 'agent-interface/tools';
import { askAll } from '../../support/untidy-queries.js';

const { artifacts: store } = openStorage();
const place = { store, scope: 'page' };

Object.assign(globalThis, {
  askAll: (table) => askAll({ queryTool, tableResult }, place, table),
  async ask(sql, { stopAfterMs, ...options } = {}) {
    const signal = stopAfterMs && AbortSignal.timeout(stopAfterMs);
    const call = queryTool({ ...place, ...options }).execute('call', { sql, tables: {} }, signal);
    return call.then(({ content }) => JSON.parse(content[0].text).rows, String);
  },
});
