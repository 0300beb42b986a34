const SECRET_NAME = /key|token|secret|password|authorization/i;

/** Some providers quote the key that they refuse. pi may have taken it from the environment or the model's headers. */
export const secretsFor = (model: { id: string; headers?: Record<string, string | null> }): string[] =>
  [...Object.entries(process.env), ...Object.entries(model.headers ?? {})]
    .filter(([name]) => SECRET_NAME.test(name))
    .map(([, value]) => value?.replace(/^(Bearer|Basic) /i, '').trim() ?? '');
