import type { QueryArrayConfig } from 'pg';
import { ToolError } from '../../tools/tool-error.js';
import { loadPg } from '../load-pg.js';
import { CURSOR, type Session } from './postgres-session.js';
import { cellParsers, columnTypeOf } from './postgres-values.js';
import type { QueryResult } from './row-source.js';

type Row = (string | null)[];
type Pg = Awaited<ReturnType<typeof loadPg>>;

/** PostgreSQL gathers the rows of a FETCH before it sends any, so each is kept to about this size. */
const FETCH_BYTES = 128 * 1024;
/** Several go in one request, so that the database works on the next while the last is being read. */
const FETCHES = 32;
/** A guess at the size of rows, made from a few, is not trusted further than this factor. */
const MAX_GROWTH = 16;
const HOLD_AT_BYTES = 32 * 1024;

/** Reads the session's declared cursor no faster than its batches are taken. */
export async function readCursor(session: Session): Promise<QueryResult> {
  const pg = await loadPg('postgresSource');
  const { fields } = await session.link.client.query(`FETCH 0 FROM ${CURSOR}`);
  return {
    columns: fields.map(({ name }) => name),
    columnTypes: fields.map(({ dataTypeID }) => columnTypeOf(dataTypeID)),
    batches: new CursorReader(pg, session).batches(),
  };
}

/** Holds the socket while rows wait to be taken. That bounds memory in bytes, which a count of rows would not. */
class CursorReader {
  readonly #pg: Pg;
  readonly #session: Session;
  #rows: Row[] = [];
  #takenAtBytes = 0;
  #error?: Error;
  #wake?: () => void;

  constructor(pg: Pg, session: Session) {
    this.#pg = pg;
    this.#session = session;
  }

  async *batches(): AsyncGenerator<Row[]> {
    const { link, timeoutMs } = this.#session;
    // The database would count the role's limit anew for each FETCH.
    const timeOut = () => this.#fail(new ToolError('The query was cancelled at the role’s statement timeout.'));
    const timer = timeoutMs > 0 ? setTimeout(timeOut, timeoutMs).unref() : undefined;
    try {
      this.#fetch(1);
      while (this.#rows.length > 0 || !this.#session.idle) {
        const rows = this.#rows;
        this.#rows = [];
        this.#takenAtBytes = link.socket.bytesRead;
        link.socket.release();
        if (rows.length > 0) yield rows;
        else if (this.#error) throw this.#error;
        else await new Promise<void>((resolve) => (this.#wake = resolve));
      }
    } finally {
      clearTimeout(timer);
    }
  }

  #fetch(count: number): void {
    const { client, socket } = this.#session.link;
    const startBytes = socket.bytesRead;
    let received = 0;
    const text = `FETCH ${count} FROM ${CURSOR};`.repeat(FETCHES);
    const config: QueryArrayConfig = { text, rowMode: 'array', types: cellParsers };
    const query = new this.#pg.Query<Row>(config);
    query.on('row', (row) => {
      received++;
      this.#add(row);
    });
    query.on('error', (error) => this.#fail(error));
    query.on('end', () => {
      if (received < count * FETCHES) {
        this.#session.idle = true;
        this.#wake?.();
        return;
      }
      const rowBytes = Math.max(1, (socket.bytesRead - startBytes) / received);
      this.#fetch(Math.min(count * MAX_GROWTH, Math.ceil(FETCH_BYTES / rowBytes)));
    });
    client.query(query);
  }

  #add(row: Row): void {
    const { socket } = this.#session.link;
    socket.messageEnded();
    this.#rows.push(row);
    if (this.#rows.length === 1) this.#wake?.();
    if (socket.bytesRead - this.#takenAtBytes >= HOLD_AT_BYTES) socket.hold();
  }

  #fail(error: Error): void {
    this.#error ??= error;
    this.#session.link.socket.destroy();
    this.#wake?.();
  }
}
