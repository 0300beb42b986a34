import { storeSource } from '../../src/artifacts/store/reader.ts';
import { nameArtifact } from '../../src/artifacts/store/names.ts';
import { fileResult } from '../../src/tools/file-result.ts';
import { tableResult } from '../../src/tools/table-result.ts';

// Neither `node:assert` nor chai runs in both places.
function same(actual, expected) {
  const [got, wanted] = [actual, expected].map((value) => String(JSON.stringify(value)));
  if (got !== wanted) throw new Error(`Expected ${wanted.slice(0, 300)}, got ${got.slice(0, 300)}`);
}

const failure = (promise) =>
  promise.then(
    () => Promise.reject(new Error('Expected a rejection')),
    (error) => error,
  );

const textOf = async (stream) =>
  new TextDecoder('utf-8', { ignoreBOM: true }).decode(await new Response(stream).arrayBuffer());

const wideRow = (n) => [String(n), `東京 "${n}",\r\n${'x'.repeat(1000)}`];
const wideRows = (count, from = 0) => Array.from({ length: count }, (_, n) => wideRow(from + n));

/** Enough wide rows to take an S3 upload past its first part. */
const MANY = 10_000;

/**
 * What every `ArtifactStore` must do. `it` is mocha's or node:test's, and `open` gives or promises a store.
 * The tests use scopes `a` and `b`, and need not start from an empty store.
 */
export function storeContract(it, open) {
  async function setUp() {
    const store = await open();
    const keys = [];
    const watched = { local: store.local, write: (key, content) => (keys.push(key), store.write(key, content)) };
    const write = async (options) =>
      (await tableResult({ store: watched, scope: 'a', tool: 'query', columns: ['n', 'text'], ...options })).details
        .artifact;
    const isAbsent = async (key) =>
      same([await store.metadata(key), await store.read(key, { start: 0, end: 1 })], [undefined, undefined]);
    return { store, keys, write, isAbsent, source: storeSource(store, 'a') };
  }

  it('gives back the exact bytes, name and size', async () => {
    const { store, write, source } = await setUp();
    const artifact = await write({ rows: [[1, 'Zoë, "Z"']], fileName: '売上' });
    const { fileName, sizeBytes, body } = await source.download(artifact.id);
    same([fileName, sizeBytes, await textOf(body)], ['売上.csv', 28, '\uFEFFn,text\r\n1,"Zoë, ""Z"""\r\n']);
    same(artifact.local, store.local || undefined);
  });

  it('keeps a file of any kind, byte for byte', async () => {
    const { store, source } = await setUp();
    const body = Uint8Array.from({ length: 200_000 }, (_, at) => (at * 7) % 256);
    const file = { store, scope: 'a', tool: 'print', fileName: 'report.pdf', mediaType: 'application/pdf', body };
    const { fileName, mediaType, body: stream } = await source.download((await fileResult(file)).details.artifact.id);
    const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
    same([fileName, mediaType, bytes.join() === body.join()], ['report.pdf', 'application/pdf', true]);
  });

  it('keeps a table with no rows, and a file with no bytes', async () => {
    const { write, source } = await setUp();
    const { id } = await write({ rows: [] });
    same(await source.preview(id, { limit: 5 }), { columns: ['n', 'text'], rows: [], totalRows: 0, offset: 0 });
    const empty = await write({ columns: [], rows: [], bom: false });
    same(await textOf((await source.download(empty.id)).body), '');
  });

  it('serves any page and any byte range of a large file', async () => {
    const { store, keys, write, source } = await setUp();
    const { id, sizeBytes } = await write({ rows: wideRows(MANY) });
    for (const offset of [0, 63, 8100, MANY - 30]) {
      same((await source.preview(id, { offset, limit: 200 })).rows, wideRows(Math.min(200, MANY - offset), offset));
    }
    const whole = new Uint8Array(await new Response((await source.download(id)).body).arrayBuffer());
    same(whole.length, sizeBytes);
    for (const [start, end] of [
      [0, 1],
      [65_000, 1_200_000],
      [8_388_600, 8_388_620],
      [sizeBytes - 1, sizeBytes],
    ]) {
      const part = new Uint8Array(await new Response(await store.read(keys[0], { start, end })).arrayBuffer());
      same([part.length, part.every((byte, at) => byte === whole[start + at])], [end - start, true]);
    }
  });

  it('shows nothing to another scope, or for an unknown or malformed id', async () => {
    const { store, write, source, isAbsent } = await setUp();
    const { id } = await write({ rows: [[1, 'x']] });
    await isAbsent({ scope: 'b', id });
    same((await failure(storeSource(store, 'b').download(id))).reason, 'gone');
    for (const other of [nameArtifact('query').id, '', `../artifacts/${id}`, `${id}\0`]) {
      same((await failure(source.preview(other, { limit: 1 }))).reason, 'gone');
    }
  });

  it('keeps apart scopes of any spelling', async () => {
    const { store, write } = await setUp();
    const scopes = ['org/1', 'org~2f~1', 'org%2F1', 'ann@example.com', 'Ann@example.com', '案件 1+2', '.'];
    const ids = [];
    for (const scope of scopes) ids.push((await write({ scope, rows: [[1, scope]] })).id);
    for (const [at, scope] of scopes.entries()) {
      const pages = await Promise.allSettled(ids.map((id) => storeSource(store, scope).preview(id, { limit: 1 })));
      same(
        pages.map(({ value, reason }) => value?.rows[0][1] ?? reason.reason),
        scopes.map((_, other) => (other === at ? scope : 'gone')),
      );
    }
  });

  it('shows nothing until the write is complete', async () => {
    const { store, keys, write, isAbsent } = await setUp();
    async function* batches() {
      yield wideRows(MANY);
      await isAbsent(keys[0]);
      yield wideRows(1);
    }
    await write({ batches: batches() });
    same((await store.metadata(keys[0])).table.totalRows, MANY + 1);
  });

  for (const count of [4, MANY]) {
    it(`publishes nothing when the source throws after ${count} rows`, async () => {
      const { keys, write, isAbsent } = await setUp();
      function* rows() {
        yield* wideRows(count);
        throw new Error('The cursor broke');
      }
      same((await failure(write({ rows: rows() }))).message, 'The cursor broke');
      await isAbsent(keys[0]);
    });
  }

  it('publishes nothing when aborted, though the source has stalled', async () => {
    const { keys, write, isAbsent } = await setUp();
    const stop = new AbortController();
    async function* batches() {
      yield wideRows(MANY);
      stop.abort();
      await new Promise(() => {});
    }
    same((await failure(write({ batches: batches(), signal: stop.signal }))).name, 'AbortError');
    await isAbsent(keys[0]);
  });

  it('takes writes at the same time', async () => {
    const { write, source } = await setUp();
    const starts = [0, 1000, 2000, 3000];
    const artifacts = await Promise.all(starts.map((from) => write({ rows: wideRows(200, from) })));
    for (const [at, { id }] of artifacts.entries()) {
      same((await source.preview(id, { limit: 200 })).rows, wideRows(200, starts[at]));
    }
  });

  it('serves a file again after a download of it was cancelled', async () => {
    const { write, source } = await setUp();
    const { id, sizeBytes } = await write({ rows: wideRows(2000) });
    const reader = (await source.download(id)).body.getReader();
    await reader.read();
    await reader.cancel();
    same((await new Response((await source.download(id)).body).arrayBuffer()).byteLength, sizeBytes);
  });
}
