/** A real host would get the token from its sign-in. Each case sees only its own chats and files. */
export const CASES = [
  { id: 'harbour', name: 'Harbour', token: 'demo-token-harbour' },
  { id: 'orchard', name: 'Orchard', token: 'demo-token-orchard' },
] as const;

export type Case = (typeof CASES)[number];

export type CaseSummary = Record<'calls' | 'callers' | 'payments' | 'accounts', number>;

export const GATED_TOOLS = ['export_payments'];

export const SYSTEM_PROMPT = `You help an analyst examine call records and payments. Use the tools to answer. The user \
can preview and download every table that a tool returns, so describe a result briefly instead of repeating its rows.`;
