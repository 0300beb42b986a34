/** Wraps a hook of the agent for good: one that the host assigns later is wrapped in turn. */
export function intercept<Target, Name extends keyof Target>(
  target: Target,
  name: Name,
  wrap: (own: Target[Name]) => Target[Name],
): void {
  let wrapped = wrap(target[name]);
  Object.defineProperty(target, name, {
    configurable: true,
    enumerable: true,
    get: () => wrapped,
    set(own: Target[Name]) {
      if (own !== wrapped) wrapped = wrap(own);
    },
  });
}
