/** A pi package's models, copied when this library is built. See `scripts/build/pi-catalogues.ts`. */
declare module 'virtual:pi-catalogue/*' {
  export const models: import('../chat/model.js').Model[];
}
