// Enough of PNG for a picture of bars. A real tool would use a library.
import { crc32, deflateSync } from 'node:zlib';

const SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');
const [WIDTH, HEIGHT, MARGIN] = [960, 540, 40];
/** The colours by their place in the palette. */
const [PAPER, RULE, BAR] = [0, 1, 2];
const PALETTE = Buffer.from('ffffff' + 'e0e1e6' + '4553d3', 'hex');

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

function chunk(type: string, data: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([uint32(data.length), body, uint32(crc32(body))]);
}

export function barsPng(values: number[]): Buffer {
  // Each line starts with a byte that names its filter, here none.
  const lines = Buffer.alloc((WIDTH + 1) * HEIGHT, PAPER);
  function fill(colour: number, left: number, right: number, top: number, bottom: number) {
    for (let y = Math.round(top); y < Math.round(bottom); y++) {
      const start = y * (WIDTH + 1) + 1;
      lines.fill(colour, start + Math.round(left), start + Math.round(right));
    }
  }

  const [base, tallest, step] = [HEIGHT - MARGIN, HEIGHT - 2 * MARGIN, (WIDTH - 2 * MARGIN) / values.length];
  for (let y = MARGIN; y <= base; y += tallest / 4) fill(RULE, MARGIN, WIDTH - MARGIN, y, y + 2);
  for (const [at, value] of values.entries()) {
    const left = MARGIN + at * step;
    fill(BAR, left + 3, left + step - 3, base - (tallest * value) / Math.max(...values), base);
  }

  const eightBitPalette = Buffer.of(8, 3, 0, 0, 0);
  return Buffer.concat([
    SIGNATURE,
    chunk('IHDR', Buffer.concat([uint32(WIDTH), uint32(HEIGHT), eightBitPalette])),
    chunk('PLTE', PALETTE),
    chunk('IDAT', deflateSync(lines)),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}
