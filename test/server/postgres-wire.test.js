import assert from 'node:assert/strict';
import { PassThrough } from 'node:stream';
import { test } from 'node:test';
import fc from 'fast-check';
import { divertRows } from '../../src/server/sql/postgres-wire.ts';

function integer(value, size) {
  const bytes = Buffer.alloc(size);
  bytes.writeIntBE(value, 0, size);
  return bytes;
}

const message = (type, body) => Buffer.concat([Buffer.from(type), integer(body.length + 4, 4), body]);
const cell = (text) => (text === null ? [integer(-1, 4)] : [integer(Buffer.byteLength(text), 4), Buffer.from(text)]);
const dataRow = (row) => message('D', Buffer.concat([integer(row.length, 2), ...row.flatMap(cell)]));

test('rows and other messages keep their content and order however the bytes are cut', () => {
  const row = fc.array(fc.oneof(fc.string(), fc.string({ unit: 'binary' }), fc.constant(null)));
  const notice = fc.string().map((text) => message('N', Buffer.from(text)));
  const cuts = fc.infiniteStream(fc.integer({ min: 1, max: 60 }));
  const property = fc.property(fc.array(fc.oneof(row, notice)), cuts, (sent, sizes) => {
    const received = [];
    const socket = new PassThrough().on('data', (other) => received.push(other));
    divertRows(socket, (row) => received.push(row));
    const bytes = Buffer.concat(sent.map((item) => (Array.isArray(item) ? dataRow(item) : item)));
    for (let at = 0; at < bytes.length;) socket.emit('data', bytes.subarray(at, (at += sizes.next().value)));
    assert.deepEqual(received, sent);
  });
  fc.assert(property, { seed: 1 });
});
