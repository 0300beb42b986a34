// A page with no bundler cannot load pi from npm, so the standalone build brings a copy. The elements never import it.
export { Agent } from '@earendil-works/pi-agent-core';
