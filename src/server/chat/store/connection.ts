import { Emitter } from '../../../shared/emitter.js';
import { randomId } from '../../../shared/random-id.js';
import { notifySql, openDatabase, type Database, type Query } from './database.js';
import type { Notice } from './records.js';
import { migrate } from './schema.js';

/** Begins the name of each lease that this process takes. */
export const PROCESS_NAME = `${process.pid}-${performance.timeOrigin}`;

/** One node's link to the database, opened and migrated on first use. It hears of every node's changes. */
export class Connection extends Emitter<{ notice: [notice: Notice, isOwn: boolean] }> {
  readonly #name = randomId(8);
  readonly #source: Parameters<typeof openDatabase>[0];
  #opening?: Promise<Database>;
  #preparing?: Promise<Database>;
  #database?: Database;
  #isClosed = false;

  constructor(source: Parameters<typeof openDatabase>[0]) {
    super();
    this.#source = source;
  }

  get isClosed(): boolean {
    return this.#isClosed || (this.#database?.isClosed ?? false);
  }

  readonly query: Query = async (text, values) => (await this.#ready()).query(text, values);

  /** Rejects if the database cannot be reached. */
  async ping(): Promise<void> {
    await this.query('select');
  }

  async transaction<Result>(work: (query: Query) => Promise<Result>): Promise<Result> {
    return (await this.#ready()).transaction(work);
  }

  /** For a statement that sends the notice itself. This node's listeners must then be told with `emit`. */
  payloadOf({ type, key, scope, id }: Notice): string {
    return JSON.stringify({ type, key, scope, id, from: this.#name });
  }

  /** Never fails: nodes also poll for what a notice would have told them. */
  async announce(notice: Notice): Promise<void> {
    this.emit('notice', notice, true);
    await this.query(`select ${notifySql('$1')}`, [this.payloadOf(notice)]).catch(() => undefined);
  }

  async close(): Promise<void> {
    if (this.#isClosed) return;
    this.#isClosed = true;
    await this.#preparing?.catch(() => undefined);
    await this.#database?.close();
  }

  #ready(): Promise<Database> {
    return (this.#preparing ??= this.#prepare().catch((error: unknown) => {
      this.#preparing = undefined;
      throw error;
    }));
  }

  async #prepare(): Promise<Database> {
    const database = (this.#database = await (this.#opening ??= openDatabase(this.#source)));
    await migrate(database);
    // With one process, another's lease was left by a crash, and there is no need to wait for its end.
    if (!database.isShared) {
      const endLeases = `update agent_interface.chats set lease_ends_at = '-infinity' where not starts_with(lease, $1)`;
      await database.query(endLeases, [PROCESS_NAME]);
    }
    await database.listen((payload) => {
      const { from, ...notice } = JSON.parse(payload) as Notice & { from: string };
      if (from !== this.#name) this.emit('notice', notice, false);
    });
    return database;
  }
}
