import type { AssistantMessage } from '../chat/messages.js';
import type { chatStrings } from '../i18n/en/chat.js';

type FailureKey = Extract<keyof typeof chatStrings, `reply.${string}`>;

/** Providers have no common code for a request that is too large for the model. */
const OVERFLOW =
  /^413\b|request_too_large|context.(length|window|size)|(prompt|input) (is )?too long|too many tokens|token (count.*exceeds|limit)|max(imum)? (prompt |allowed input )?length|reduce the length|range of input length/i;

// pi gives no status field: the message starts with the HTTP code, followed by the provider's own words.
const KINDS: [FailureKey, RegExp][] = [
  // The host's own server, not a provider.
  ['reply.signIn', /^The server answered 401\b/],
  ['reply.steps', /^The (agent was still calling tools|run was stopped at the limit)/],
  ['reply.quota', /^402\b|insufficient.quota|credit balance/i],
  ['reply.rate', /^429\b|rate.?limit|too many requests/i],
  ['reply.context', OVERFLOW],
  ['reply.brokeOff', /broke off|ended (before|without)/i],
  // pi 0.73 looks for a missing key in `process.env`.
  ['reply.key', /^40[13]\b|api.?key|unauthori[sz]ed|authentication|process is not defined/i],
  ['reply.server', /^5\d\d\b|overloaded/i],
  ['reply.network', /failed to fetch|fetch failed|load failed|network ?error|connection error|\bcors\b/i],
];

/** The sentence that explains a provider's error and says what to do next. */
export const explainFailure = (errorMessage = ''): FailureKey =>
  KINDS.find(([, pattern]) => pattern.test(errorMessage))?.[0] ?? 'reply.failed';

export const isOverflow = ({ stopReason, errorMessage }: AssistantMessage): boolean =>
  stopReason === 'error' && explainFailure(errorMessage) === 'reply.context';
