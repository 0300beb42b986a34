// Writes custom-elements.json and docs/elements.md. With `--check`, fails if either is out of date.
import { readFileSync, writeFileSync } from 'node:fs';
import { analyze } from './analyze.mjs';
import { reference } from './reference.mjs';

const manifest = analyze();
const files = {
  'custom-elements.json': `${JSON.stringify(manifest, null, 2)}\n`,
  'docs/elements.md': reference(manifest.modules[0].declarations),
};

for (const [path, text] of Object.entries(files)) {
  if (!process.argv.includes('--check')) writeFileSync(path, text);
  else if (readFileSync(path, 'utf8') !== text) {
    console.error(`${path} does not match the source. Run \`npm run manifest\`.`);
    process.exitCode = 1;
  }
}
