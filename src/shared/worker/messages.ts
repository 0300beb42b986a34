// What the page and any of its workers say to each other.

export interface Call {
  id: number;
  method: string;
  args: unknown[];
  /** The places in `args` where the page passed a function. */
  callbacks: number[];
}

export type Reply =
  | { type: 'result'; id: number; value: unknown }
  | { type: 'callback'; id: number; index: number; args: unknown[] }
  | { type: 'error'; id: number; description: string; fields?: object };
