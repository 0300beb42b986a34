import { tableResult, type ArtifactStore, type Tool } from 'agent-interface/tools';

interface Loan {
  principal: number;
  yearlyRatePercent: number;
  months: number;
}

const money = (cents: number) => (cents / 100).toFixed(2);

function* instalments({ principal, yearlyRatePercent, months }: Loan) {
  const rate = yearlyRatePercent / 1200;
  let balance = Math.round(principal * 100);
  const regular = Math.round(rate === 0 ? balance / months : (balance * rate) / (1 - (1 + rate) ** -months));
  for (let month = 1; month <= months; month++) {
    const interest = Math.round(balance * rate);
    const payment = month === months ? balance + interest : Math.min(regular, balance + interest);
    balance -= payment - interest;
    yield { month, payment: money(payment), interest: money(interest), balance: money(balance) };
  }
}

/** Runs in the page or on the server, and writes its file to either one's store with the same `tableResult`. */
export const repaymentPlan = (store: ArtifactStore, scope: string): Tool => ({
  name: 'repayment_plan',
  label: 'Repayment plan',
  description: 'Works out the monthly instalments of a fixed-rate loan, as a CSV artifact.',
  parameters: {
    type: 'object',
    properties: {
      principal: { type: 'number', minimum: 1, maximum: 1e12 },
      yearlyRatePercent: { type: 'number', minimum: 0, maximum: 100 },
      months: { type: 'integer', minimum: 1, maximum: 1200 },
    },
    required: ['principal', 'yearlyRatePercent', 'months'],
  },
  execute: (_id, args, signal) =>
    tableResult({ store, scope, tool: 'repayment_plan', rows: instalments(args as Loan), signal }),
});
