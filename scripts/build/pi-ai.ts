// Apart from the Agent, since a page that uses the relay needs neither the catalogue nor the providers.
// eslint-disable-next-line @typescript-eslint/no-deprecated -- these are the names that pi 0.73 has too.
export { getModel, getModels, getProviders, streamSimple } from '@earendil-works/pi-ai/compat';
