// Apart from the Agent, since a page that uses the relay needs neither the catalogue nor the providers.
export { getModel, getModels, getProviders, streamSimple } from '@earendil-works/pi-ai/compat';
