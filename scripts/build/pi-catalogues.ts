import { fileURLToPath } from 'node:url';
import type { Plugin } from 'vite';

const PREFIX = 'virtual:pi-catalogue/';

/** Each pi package's models, from its public API. */
const CATALOGUES: Partial<Record<string, () => Promise<unknown[]>>> = {
  async '@earendil-works'() {
    const { getBuiltinModels, getBuiltinProviders } = await import('@earendil-works/pi-ai/providers/all');
    return getBuiltinProviders().flatMap((provider): unknown[] => getBuiltinModels(provider));
  },
  async '@mariozechner'() {
    const { getModels, getProviders } = await import('@mariozechner/pi-ai');
    return getProviders().flatMap((provider): unknown[] => getModels(provider));
  },
};

/** Makes `virtual:pi-catalogue/SCOPE` a copy of the models of `SCOPE/pi-ai`, with none of its providers' code. */
export const piCatalogues = (): Plugin => ({
  name: 'pi-catalogues',
  resolveId: { filter: { id: new RegExp(`^${PREFIX}`) }, handler: (id) => `\0${id}` },
  load: {
    filter: { id: new RegExp(`^\0${PREFIX}`) },
    async handler(id) {
      const scope = id.slice(`\0${PREFIX}`.length);
      const models = (await CATALOGUES[scope]?.()) ?? this.error(`${scope} has no pi package.`);
      return {
        code: `export const models = JSON.parse(${JSON.stringify(JSON.stringify(models))});`,
        meta: { builtIn: [fileURLToPath(import.meta.resolve(`${scope}/pi-ai`))] },
      };
    },
  },
});
