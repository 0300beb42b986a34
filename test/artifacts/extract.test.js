import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { ArtifactIndex, artifactsOf, listArtifacts } from '../../src/artifacts/extract.ts';
import { firstRowsOf } from '../../src/artifacts/first-rows.ts';
import { assistant, toolResult, user } from '../support/agent.js';

const SEEDED = { seed: 1, numRuns: 60 };
const artifact = { id: 'a1', fileName: '売上 "Q1".csv', totalRows: 38263, sizeBytes: 2816400, columns: ['k', 'v'] };
const result = (body, fields) => toolResult('sql', typeof body === 'string' ? body : JSON.stringify(body), fields);

describe('artifactsOf', () => {
  it('finds a reference in details, in text, and once when it is in both', () => {
    assert.deepEqual(artifactsOf(result('done', { details: { artifact } })), [artifact]);
    assert.deepEqual(artifactsOf(result({ resultId: 'r', artifact, rows: [] })), [artifact]);
    assert.deepEqual(artifactsOf(result(`\n${JSON.stringify({ artifact }, null, 2)}`)), [artifact]);
    assert.deepEqual(artifactsOf(result({ artifact }, { details: { artifact } })), [artifact]);
  });

  it('finds one in each text block', () => {
    const texts = ['Two files', ...['a', 'b'].map((id) => JSON.stringify({ artifact: { id, fileName: 'f' } }))];
    assert.deepEqual(
      artifactsOf(toolResult('sql', texts)).map(({ id }) => id),
      ['a', 'b'],
    );
  });

  it('gives the whole reference for any cut behind it, and never a wrong field for a cut inside it', () => {
    const text = JSON.stringify({ resultId: 'r', artifact, rows: [['x"}', '\\']], previewTruncated: true });
    const end = text.indexOf(',"rows"');
    for (const marker of ['', '…', '\n[truncated 900 characters]']) {
      for (let cut = 0; cut <= text.length; cut++) {
        const [found] = artifactsOf(result(text.slice(0, cut) + marker));
        if (cut >= end) assert.deepEqual(found, artifact);
        for (const [name, value] of Object.entries(found ?? {})) assert.deepEqual(value, artifact[name]);
      }
    }
  });

  it('finds one whose id follows an empty list, and none inside another value', () => {
    const found = (text) => artifactsOf({ role: 'toolResult', content: text }).map(({ id }) => id);
    assert.deepEqual(found('{"artifact": {"columns": [ ], "id": "a", "fileName": "a.csv"}}'), ['a']);
    assert.deepEqual(found('{"note": "}", "inner": {"artifact": {"id": "a", "fileName": "a.csv"}}}'), []);
  });

  it('skips a malformed reference', () => {
    for (const bad of [null, 'a1', [], { id: 'a1' }, { id: 7, fileName: 'f' }, { id: '', fileName: 'f' }]) {
      assert.deepEqual(artifactsOf(result({ artifact: bad }, { details: { artifact: bad } })), []);
    }
    assert.deepEqual(artifactsOf(result({ rows: [{ artifact }] })), []);
    assert.deepEqual(artifactsOf({ role: 'toolResult', content: [null, { type: 'text' }], details: null }), []);
  });

  it('ignores fields of another type, and any address', () => {
    const odd = { id: 'a', fileName: 'f', totalRows: '9', sizeBytes: -1, columns: [1], truncated: 'no', url: '/b' };
    assert.deepEqual(artifactsOf(result({ artifact: odd })), [{ id: 'a', fileName: 'f' }]);
  });

  it('never throws', () => {
    const tail = fc.string({ unit: fc.constantFrom(...'{}[]",:\\ e1-', '"id"', '"fileName"', 'null') });
    fc.assert(
      fc.property(tail, (text) => Array.isArray(artifactsOf(result(`{"artifact"${text}`)))),
      { ...SEEDED, numRuns: 2000 },
    );
    assert.deepEqual(artifactsOf(result(`{"artifact":${'['.repeat(100_000)}`)), []);
  });

  it('reads attachments, and nothing that a person or a model wrote', () => {
    const text = JSON.stringify({ artifact });
    assert.deepEqual(artifactsOf({ ...user('see'), attachments: [{ name: 'a.png' }, { artifact }] }), [artifact]);
    assert.deepEqual(artifactsOf(user(text)), []);
    assert.deepEqual(artifactsOf(assistant(text)), []);
  });
});

describe('listArtifacts', () => {
  it('lists each artifact once, at the message that first refers to it', () => {
    const local = { ...artifact, local: true };
    const messages = [user('q'), result({ artifact }), result({ artifact }), result({ artifact: local })];
    assert.deepEqual(listArtifacts(messages), [
      { artifact, messageIndex: 1 },
      { artifact: local, messageIndex: 3 },
    ]);
  });

  it('is the same message by message as for a restored transcript', () => {
    const message = fc.oneof(
      fc.constant(user('q')),
      fc.nat(5).map((id) => result({ artifact: { id: `${id}`, fileName: 'f' } })),
    );
    const property = fc.property(fc.array(message), (messages) => {
      const live = new ArtifactIndex();
      messages.forEach((_, at) => live.catchUp(messages.slice(0, at + 1)));
      assert.deepEqual(live.entries, listArtifacts(structuredClone(messages)));
    });
    fc.assert(property, SEEDED);
  });
});

describe('firstRowsOf', () => {
  it('keeps the exact characters of numbers, and takes rows as objects', () => {
    const text = `{"artifact":${JSON.stringify(artifact)},"rows":[[9007199254740993,7.50],{"v":null,"k":"1.50 \\" 2.0"}]}`;
    assert.deepEqual(firstRowsOf(artifact, result(text)).rows, [
      ['9007199254740993', '7.50'],
      ['1.50 " 2.0', ''],
    ]);
  });

  it('gives only whole rows, wherever the text is cut', () => {
    const rows = fc.array(fc.tuple(fc.string(), fc.integer()), { minLength: 1, maxLength: 4 });
    const property = fc.property(rows, (sent) => {
      const text = JSON.stringify({ artifact, rows: sent });
      for (let cut = text.indexOf('"rows"'); cut <= text.length; cut++) {
        const got = firstRowsOf(artifact, result(text.slice(0, cut)))?.rows ?? [];
        assert.deepEqual(
          got,
          sent.slice(0, cut === text.length ? undefined : got.length).map((row) => row.map(String)),
        );
      }
    });
    fc.assert(property, SEEDED);
  });

  it('gives nothing for rows of another artifact, or without column names', () => {
    assert.equal(firstRowsOf({ ...artifact, id: 'other' }, result({ artifact, rows: [[1, 2]] })), undefined);
    const bare = { id: 'a', fileName: 'f' };
    assert.equal(firstRowsOf(bare, result({ artifact: bare, rows: [[1, 2]] })), undefined);
  });
});
