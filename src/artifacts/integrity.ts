import CRC32 from 'crc-32';
import { ArtifactError, type Bytes } from './source/source.js';

/** What is known of a file before its bytes come. */
export interface Expected {
  sizeBytes?: number;
  /** A size that may be too low, as `Content-Length` is when the browser hides that the body was compressed. */
  minBytes?: number;
  crc32?: string;
}

/** The CRC-32 of bytes that come in pieces. */
export class Checksum {
  #value = 0;

  add(chunk: Uint8Array): void {
    this.#value = CRC32.buf(chunk, this.#value);
  }

  get hex(): string {
    return (this.#value >>> 0).toString(16).padStart(8, '0');
  }
}

/** Follows a file's bytes, and throws as soon as they cannot be the file that was expected. */
export class FileCheck {
  received = 0;
  readonly #checksum = new Checksum();

  constructor(readonly expected: Expected) {}

  get isShort(): boolean {
    return this.received < (this.expected.sizeBytes ?? this.expected.minBytes ?? 0);
  }

  add(chunk: Uint8Array): void {
    const { sizeBytes = Infinity, crc32 } = this.expected;
    this.received += chunk.length;
    if (this.received > sizeBytes) throw new ArtifactError('altered', `More than the file’s ${sizeBytes} bytes came.`);
    if (crc32) this.#checksum.add(chunk);
  }

  end(): void {
    const { crc32 } = this.expected;
    if (this.isShort) throw new ArtifactError('incomplete', `The file broke off after ${this.received} bytes.`);
    if (crc32 && crc32.toLowerCase() !== this.#checksum.hex) {
      throw new ArtifactError('altered', 'The bytes that came do not match the file’s checksum.');
    }
  }
}

/** The same bytes, in a stream that errors rather than end as anything but the expected file. */
export function checked(body: Bytes, expected: Expected, signal?: AbortSignal): Bytes {
  const check = new FileCheck(expected);
  const checking = new TransformStream<Uint8Array<ArrayBuffer>, Uint8Array<ArrayBuffer>>({
    transform(chunk, controller) {
      check.add(chunk);
      controller.enqueue(chunk);
    },
    flush: () => check.end(),
  });
  return body.pipeThrough(checking, { signal });
}
