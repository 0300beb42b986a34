export type QueryFailure = 'sql' | 'input' | 'time' | 'memory' | 'engine';

/** A failure whose message is written for whoever wrote the query, and names nothing of the machine. */
export class QueryError extends Error {
  override readonly name = 'QueryError';

  constructor(
    readonly reason: QueryFailure,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export const outOfMemory = (cause?: unknown) =>
  new QueryError(
    'memory',
    'The query needs more memory than it may use. Filter or aggregate earlier, select fewer columns, and check ' +
      'that each join has a condition.',
    { cause },
  );
