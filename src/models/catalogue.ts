import type { Model } from '../chat/model.js';
import type { Driver } from '../chat/driver.js';

/** These need a sign-in or a cloud account's credentials, which a pasted key cannot stand in for. */
const WITHOUT_KEYS = ['amazon-bedrock', 'github-copilot', 'google-ai-ultra'];

const worksWithKey = ({ provider, baseUrl }: Model) =>
  !WITHOUT_KEYS.includes(provider) && Boolean(baseUrl) && !baseUrl?.includes('{');

/**
 * The models of the pi package that the session comes from, since each package calls only its own correctly.
 * The data is copied into lazy chunks when this library is built, so a host needs neither package's `pi-ai`.
 */
export async function loadCatalogue({ catalogue }: Driver): Promise<Model[]> {
  if (!catalogue) return [];
  const { models } = await (catalogue === 'pi-1'
    ? import('virtual:pi-catalogue/@earendil-works')
    : import('virtual:pi-catalogue/@mariozechner'));
  return models.filter(worksWithKey);
}
