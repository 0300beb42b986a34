import type { Model, Session } from '../chat/session.js';

type Catalogue = Record<string, Record<string, Model>>;

/** These need a sign-in or a cloud account's credentials, which a pasted key cannot stand in for. */
const WITHOUT_KEYS = ['amazon-bedrock', 'github-copilot', 'google-ai-ultra'];

const worksWithKey = ({ provider, baseUrl }: Model) =>
  !WITHOUT_KEYS.includes(provider) && Boolean(baseUrl) && !baseUrl?.includes('{');

/**
 * The models of the pi package that the session comes from, since each package calls only its own correctly.
 * The data is copied into lazy chunks when this library is built, so a host needs neither package's `pi-ai`.
 * Neither exports it apart from the providers' code, hence the paths.
 */
export async function loadCatalogue(session: Session): Promise<Model[]> {
  /* eslint-disable local/import-direction -- only data is taken from pi. */
  const { MODELS } = await (session.streamFunction
    ? import('../../node_modules/@earendil-works/pi-ai/dist/models.generated.js')
    : import('../../node_modules/@mariozechner/pi-ai/dist/models.generated.js'));
  return Object.values(MODELS as Catalogue)
    .flatMap((models) => Object.values(models))
    .filter(worksWithKey);
}
