import { fork } from 'node:child_process';
import { on } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { ToolError, type RowSource } from 'agent-interface/server';
import { openDatabase } from './duckdb.js';
import type { Answer } from './query-process.js';
import { readSeed } from './seed.js';

async function generate(file: string): Promise<void> {
  const unfinished = `${file}.${process.pid}`;
  const database = await openDatabase(unfinished);
  const connection = await database.connect();
  await connection.run(await readSeed());
  connection.closeSync();
  database.closeSync();
  await rename(unfinished, file);
}

/**
 * A DuckDB file, generated on first use. Each query runs in a process of its own: in this one, four slow queries
 * would take all the threads that Node also reads files with.
 */
export async function embeddedSource(folder: string): Promise<RowSource> {
  const file = join(folder, 'sample.duckdb');
  await mkdir(folder, { recursive: true });
  if (!existsSync(file)) await generate(file);

  return {
    dialect: 'DuckDB',
    async query(sql, { signal }) {
      const child = fork(new URL('query-process.ts', import.meta.url), [file], { signal, killSignal: 'SIGKILL' });
      child.on('error', () => undefined);
      const answers = on(child, 'message', { signal, close: ['disconnect'] });

      async function next(): Promise<Answer> {
        const { value } = (await answers.next()) as { value?: [Answer] };
        if (!value) throw new Error('The query process ended without an answer.');
        if (value[0].error) throw new ToolError(value[0].error);
        return value[0];
      }

      async function* batches() {
        for (let { rows } = await next(); rows; { rows } = await next()) {
          child.send('more');
          yield rows;
        }
      }

      child.send({ sql });
      const { columns = [], columnTypes } = await next();
      return { columns, columnTypes, batches: batches() };
    },
  };
}
