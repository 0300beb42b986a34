// The steps to a chart of revenue: from the database alone, or from an attached table joined with it.
import type { Turn } from './script.js';

/** What an attached table must have, as an export of `payments` does. */
const COLUMNS = ['paid_at', 'account', 'amount'];

const HOME_CITIES = `SELECT account, city FROM payments
WHERE id IN (SELECT min(id) FROM payments GROUP BY account)`;

const totalsFrom = (tables: string) => `SELECT date_trunc('month', paid_at)::date AS month, city, sum(amount) AS revenue
FROM ${tables} GROUP BY 1, 2 ORDER BY 1, 2`;

const TOTALS_FILE = 'Revenue by month and city.csv';

const idIn = (text = '') => /"artifact":\{"id":"([^"]+)"/.exec(text)?.[1];

/** The next step, given the text of the user's message and the results since. Nothing if a step has failed. */
export function revenueTurn(question: string, results: string[]): Turn | undefined {
  const attached = COLUMNS.every((name) => question.includes(`"${name}"`)) ? idIn(question) : undefined;
  const id = idIn(results.at(-1));
  if (results.length > 0 && !id) return undefined;

  const step = (name: string, args: object, text?: string): Turn => ({ text, call: { name, arguments: args } });
  const totals = attached
    ? [
        step('execute_sql', { sql: HOME_CITIES, fileName: 'Accounts.csv' }, 'I will look up the city of each account.'),
        step('query_artifacts', {
          sql: totalsFrom('sales JOIN accounts USING (account)'),
          tables: { sales: attached, accounts: id },
          fileName: TOTALS_FILE,
        }),
      ]
    : [step('execute_sql', { sql: totalsFrom('payments'), fileName: TOTALS_FILE }, 'I will add up the payments.')];
  const chart = { type: 'bar', x: 'month', y: ['revenue'], series: 'city', stacked: true };
  return [
    ...totals,
    step('show_chart', { id, title: 'Revenue by month and city', ...chart }),
    { text: 'Each bar is a month, and the totals count **every row**. **Open in explorer** shows them to the cent.' },
  ][results.length];
}
