import { expect } from '@open-wc/testing';
import { WorkerClient } from '../../../src/shared/worker/client.js';

const failureOf = (promise) =>
  promise.then(
    () => expect.fail('It should have failed.'),
    (error) => error,
  );

describe('WorkerClient', () => {
  let life;
  beforeEach(() => (life = new AbortController()));
  afterEach(() => life.abort());

  const start = (script = import('./example-worker.js?standalone')) =>
    WorkerClient.start(script, { signal: life.signal, toError: (failure) => Object.assign(new Error(), failure) });

  it('moves bytes to the worker', async () => {
    const bytes = Uint8Array.of(1, 2, 3);
    expect(await (await start()).call('sum', bytes)).to.equal(6);
    expect(bytes.length).to.equal(0);
  });

  it('gives each call its own progress, before its result', async () => {
    const worker = await start();
    const steps = [[], []];
    const calls = steps.map((seen, index) => worker.call('count', index + 2, (step) => seen.push(step)));
    expect(await Promise.all(calls)).to.eql(['done', 'done']);
    expect(steps.map(String)).to.eql(['1,2', '1,2,3']);
  });

  it('fails only the call that threw, with the fields of an expected error', async () => {
    const worker = await start();
    expect((await failureOf(worker.call('decline'))).expected).to.eql({ reason: 'closed' });
    const slip = await failureOf(worker.call('slip'));
    expect(slip).to.include({ kind: 'threw', expected: undefined });
    expect(slip.cause).to.include('SyntaxError');
    expect((await failureOf(worker.call('uncloneable'))).cause).to.include('DataCloneError');
    expect(await worker.call('sum', [4])).to.equal(4);
  });

  it("rejects running and later calls with the signal's reason", async () => {
    const worker = await start();
    const running = worker.call('spin');
    life.abort('stopped');
    expect(await failureOf(running)).to.equal('stopped');
    expect(await failureOf(worker.call('sum', []))).to.equal('stopped');
    expect(await failureOf(start())).to.equal('stopped');
  });

  it('rejects running and later calls when the worker dies', async () => {
    const worker = await start();
    expect((await failureOf(worker.call('die'))).kind).to.equal('crashed');
    expect((await failureOf(worker.call('sum', []))).kind).to.equal('crashed');
  });

  it('says when the page or the worker could not load the script', async () => {
    expect((await failureOf(start(Promise.reject(new TypeError())))).kind).to.equal('not-loaded');
    const worker = await start(Promise.resolve({ url: '/no-such-worker.js' }));
    expect((await failureOf(worker.call('sum', []))).kind).to.equal('not-loaded');
  });
});
