import type { ChatSummary } from '../../storage/index.js';
import { sessionStrings } from '../../i18n/en/sessions.js';
import type { Locale } from '../../i18n/locale.js';

interface Period {
  /** The same in every language. */
  id: string;
  label: string;
  chats: ChatSummary[];
}

/** Groups chats, newest first, under Today, Yesterday, Previous 7 days and then each month. */
export function byPeriod(chats: ChatSummary[], locale: Locale): Period[] {
  const now = new Date();
  const midnight = (daysAgo: number) => new Date(now.getFullYear(), now.getMonth(), now.getDate() - daysAgo).getTime();
  const recent = [
    ['sessions.today', midnight(0)],
    ['sessions.yesterday', midnight(1)],
    ['sessions.week', midnight(7)],
  ] as const;
  let months: Intl.DateTimeFormat | undefined;

  const groups = new Map<string, Period>();
  for (const chat of chats) {
    const [key] = recent.find(([, since]) => chat.updatedAt >= since) ?? [];
    const date = new Date(chat.updatedAt);
    const id = key ?? `${date.getFullYear()}-${date.getMonth()}`;
    if (groups.get(id)?.chats.push(chat)) continue;
    const label = key
      ? locale.translate(sessionStrings, key)
      : (months ??= new Intl.DateTimeFormat(locale.lang, { month: 'long', year: 'numeric' })).format(date);
    groups.set(id, { id, label, chats: [chat] });
  }
  return [...groups.values()];
}
