/**
 * Loads `pg`, which only hosts that use PostgreSQL install. Bundlers take an import inside `try` as optional: they
 * build it in where it is installed, and do not fail where it is not. A `.catch()` does not tell them so.
 */
export async function loadPg(neededBy: string) {
  try {
    return (await import('pg')).default;
  } catch (cause) {
    throw new Error(`${neededBy} needs the "pg" package. Install it with: npm install pg`, { cause });
  }
}
