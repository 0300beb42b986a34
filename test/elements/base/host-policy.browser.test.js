import { Agent } from '@earendil-works/pi-agent-core';
import { expect } from '@open-wc/testing';
import { STRICT_POLICY } from '../../hosts/support/policy.js';
import { footprint, tour, TOUR_RESULT } from '../../hosts/support/tour.js';
import { until } from '../../support/dom.js';

// A policy cannot be taken back, so this test has a page of its own. test/hosts repeats it with a header, for workers.
it('shows every view under a strict CSP with Trusted Types, and leaves nothing on the page', async function () {
  this.timeout(180_000);
  const violations = [];
  document.addEventListener('securitypolicyviolation', ({ effectiveDirective, blockedURI, sample, sourceFile }) =>
    violations.push({ effectiveDirective, blockedURI, sample, sourceFile }),
  );
  const meta = { httpEquiv: 'Content-Security-Policy', content: STRICT_POLICY };
  document.head.append(Object.assign(document.createElement('meta'), meta));
  const before = footprint();

  const library = {
    ...(await import('../../../src/index.ts')),
    ...(await import('../../../src/storage/index.ts')),
    ...(await import('../../../src/tools/index.ts')),
  };
  expect(await tour({ ...library, Agent })).to.eql(TOUR_RESULT);
  expect(footprint()).to.eql(before);

  // This one shows that the policy is in force, and that all earlier reports have arrived.
  new Image().src = 'data:,';
  await until(() => violations.at(-1)?.effectiveDirective === 'img-src');
  expect(violations.slice(0, -1)).to.eql([]);
});
