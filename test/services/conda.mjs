import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { findProgram } from '../../scripts/system.mjs';

/** The path of a program from a conda-forge package, which is installed into `.cache` on first use. */
export function condaProgram(packageName, program) {
  const prefix = fileURLToPath(new URL(`../../.cache/${packageName}`, import.meta.url));
  const path = join(prefix, 'bin', program);
  if (existsSync(path)) return path;
  if (!findProgram('micromamba'))
    throw new Error(`Please install micromamba, which fetches ${packageName} from conda-forge`);
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  execFileSync('micromamba', ['create', '--yes', '--quiet', '--prefix', prefix, ...channel, packageName], {
    stdio: 'inherit',
  });
  return path;
}
