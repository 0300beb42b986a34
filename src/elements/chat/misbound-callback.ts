/** The event names that React, Svelte and Vue make of `onBeforeSend` and `onApiKeyRequired`. */
const CALLBACK_AS_EVENT = /^(BeforeSend|ApiKeyRequired|before-send|api-key-required)$/;

/** Such a listener would never be called, so a send that the host means to refuse would go out. */
export function refuseMisboundCallback(eventName: string): void {
  if (!CALLBACK_AS_EVENT.test(eventName)) return;
  throw new TypeError(`"${eventName}" is not an event. Pass onBeforeSend and onApiKeyRequired inside \`options\`.`);
}
