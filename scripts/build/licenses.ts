import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Plugin } from 'vite';

interface Manifest {
  name: string;
  version: string;
  license?: string;
  author?: string | { name: string };
  dependencies?: Record<string, string>;
}

/** The id of a plugin's virtual module starts with a NUL. */
const rootOf = (id: string) => /^[^\0]*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(id)?.[0];

const NOTICE = /^(licen[cs]e|notice|copying)([._-][\w.-]+)?(?<!\.[cm]?[jt]s|\.map)$/i;

/** The notices from a file's folder up to its package's root. pdf.js, for one, has a separate one for its font data. */
function noticesAbove(file: string, root: string): string[] {
  const folder = dirname(file);
  const here = readdirSync(folder).flatMap((name) => (NOTICE.test(name) ? join(folder, name) : []));
  return folder === root ? here : [...noticesAbove(folder, root), ...here];
}

const manifestOf = (root: string) => JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')) as Manifest;

/** The manifests of a package's dependencies, and of theirs. */
const dependenciesOf = (root: string): string[] =>
  Object.keys(manifestOf(root).dependencies ?? {}).flatMap((name) => {
    const candidates = createRequire(join(root, 'index.js')).resolve.paths(`${name}/`) ?? [];
    const found = candidates.map((folder) => join(folder, name, 'package.json')).find((path) => existsSync(path));
    return found ? [found, ...dependenciesOf(dirname(found))] : [];
  });

/** The licences of code that a package has copied in, as pi's validator has from TypeBox. */
function thirdPartyNotices(root: string): string[] {
  const folder = join(root, 'THIRD_PARTY_NOTICES');
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8').trim());
}

function section(root: string, notices: Set<string>): string {
  const { name, version, license, author } = manifestOf(root);
  const texts = [...notices].map((path) => readFileSync(path, 'utf8').trim());
  if (texts.length === 0) {
    if (license !== 'MIT') throw new Error(`${name} is bundled, but ships no licence text.`);
    const holder = (typeof author === 'object' ? author.name : author) ?? `the authors of ${name}`;
    texts.push(
      readFileSync('LICENSE', 'utf8')
        .trim()
        .replace(/^Copyright .*/m, `Copyright (c) ${holder}`),
    );
  }
  return [`## ${name} ${version}`, ...texts, ...thirdPartyNotices(root)].join('\n\n');
}

/** Writes the licences of all bundled packages. Vite's own `build.license` misses those inside workers. */
export const licenses = (): Plugin => ({
  name: 'licenses',
  generateBundle(_, bundle) {
    const ids = Object.values(bundle).flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []));
    const builtIn = ids.flatMap((id) => {
      const inside = this.getModuleInfo(id)?.meta.builtIn as string[] | undefined;
      return inside ?? (id.endsWith('?standalone') ? this.error(`${id} does not list what it builds in.`) : []);
    });
    const packages = new Map<string, Set<string>>();
    // A package's own minified build has its dependencies inside.
    const files = [...ids, ...builtIn].flatMap((id) => {
      const root = id.endsWith('.min.js') && rootOf(id);
      return root ? [id, ...dependenciesOf(root)] : id;
    });
    for (const id of files.sort()) {
      const root = rootOf(id);
      if (root) packages.set(root, new Set([...(packages.get(root) ?? []), ...noticesAbove(id, root)]));
    }
    const sections = [...packages].map(([root, notices]) => section(root, notices));
    const source = `${['# Third-party licences', ...sections].join('\n\n')}\n`;
    this.emitFile({ type: 'asset', fileName: 'third-party-licenses.md', source });
  },
});
