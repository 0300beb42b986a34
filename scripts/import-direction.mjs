// A lint rule: imports run one way between the folders of src/.
import { dirname, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

const SOURCE = fileURLToPath(new URL('../src', import.meta.url));

/** Each folder and the others that it may import, besides `shared`. */
const FOLDERS = {
  shared: [],
  i18n: [],
  markdown: [],
  tables: [],
  artifacts: ['tables'],
  chat: ['artifacts'],
  models: ['chat', 'i18n'],
  agents: ['chat', 'models', 'artifacts', 'i18n'],
  tools: ['agents', 'chat', 'artifacts', 'tables'],
  attachments: ['tools', 'agents', 'chat', 'models', 'artifacts', 'tables', 'i18n'],
  storage: ['agents', 'chat', 'models', 'artifacts'],
  remote: ['agents', 'chat'],
  server: ['tools', 'agents', 'chat', 'artifacts', 'tables'],
  duckdb: ['server', 'tools', 'artifacts', 'tables'],
};

/** A folder of `elements/` may import those before it here, and any of the above but `server` and `duckdb`. */
const ELEMENTS = [
  'base',
  'markdown',
  'settings',
  'download',
  'explorer',
  'viewers',
  'artifacts',
  'composer',
  'chat',
  'history',
].map((name) => `elements/${name}`);

function folderOf(path) {
  const [first, second] = relative(SOURCE, path).split(sep);
  return first === 'elements' ? `elements/${second}` : first;
}

function allowedFor(folder) {
  if (!ELEMENTS.includes(folder)) return ['shared', ...(FOLDERS[folder] ?? [])];
  return [
    ...Object.keys(FOLDERS).filter((name) => name !== 'server' && name !== 'duckdb'),
    ...ELEMENTS.slice(0, ELEMENTS.indexOf(folder)),
  ];
}

function faultOf(file, specifier) {
  const folder = folderOf(file);
  if (/^@[\w-]+\/pi-(ai|agent-core)/.test(specifier)) return 'pi is the host’s own copy, in either of two packages.';
  const isForNode = folder === 'server' || dirname(file) === resolve(SOURCE, 'duckdb/node');
  if (specifier.startsWith('node:') && !isForNode) return 'Only server/ and duckdb/node/ are limited to Node.';
  const isEntry = dirname(file) === SOURCE;
  if (isEntry || !specifier.startsWith('.')) return undefined;
  const target = folderOf(resolve(dirname(file), specifier));
  const allowed = allowedFor(folder);
  return target === folder || allowed.includes(target)
    ? undefined
    : `${folder}/ may import only: ${allowed.join(', ')}.`;
}

export const importDirection = {
  create: (context) => ({
    'ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration'({ source }) {
      const message = typeof source?.value === 'string' && faultOf(context.filename, source.value);
      if (message) context.report({ node: source, message });
    },
  }),
};
