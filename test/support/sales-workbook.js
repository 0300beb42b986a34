import { sheetRows, xlsx } from './documents.js';

const DAY_MS = 86_400_000;
const EXCEL_EPOCH = Date.UTC(1899, 11, 30);
const SEASONS = [0.62, 0.66, 0.78, 0.8, 0.9, 0.97, 0.88, 0.84, 1.05, 1.14, 1.36, 1.5];

/** A year of made-up sales to the demo's accounts, and a workbook of them as Playwright attaches it. */
export function salesWorkbook(count) {
  let seed = 15;
  const below = (limit) => (seed = (seed * 48_271) % 2_147_483_647) % limit;
  const sales = Array.from({ length: count }, () => {
    const day = new Date(Date.UTC(2025, 0, 1 + below(365)));
    return { day, account: below(9973), cents: Math.round((below(40_000) - 500) * SEASONS[day.getUTCMonth()]) };
  });
  const rows = sales.map(({ day, account, cents }) =>
    sheetRows([[(day - EXCEL_EPOCH) / DAY_MS, 1], String(account).padStart(5, '0'), cents / 100]),
  );
  const buffer = Buffer.from(xlsx({ Sales: sheetRows(['paid_at', 'account', 'amount']) + rows.join('') }));
  const mimeType = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';
  return { sales, file: { name: 'Sales 2025.xlsx', mimeType, buffer } };
}
