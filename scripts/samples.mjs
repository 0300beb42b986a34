import { existsSync, readFileSync } from 'node:fs';
import MarkdownIt from 'markdown-it';

/** The fenced code of a Markdown file, each with its first line's number and the `##` heading above it. */
export function samplesOf(file) {
  let section;
  return new MarkdownIt().parse(readFileSync(file, 'utf8'), {}).flatMap((token, index, tokens) => {
    if (token.type === 'heading_open' && token.tag === 'h2') section = tokens[index + 1].content;
    if (token.type !== 'fence') return [];
    return { file, section, line: token.map[0] + 2, language: token.info.split(' ')[0], code: token.content };
  });
}

/** A sample for a framework is checked by the build of the app in test/hosts that has the framework installed. */
export function hostOf({ file, section = '' }) {
  const name = section.toLowerCase().replace(/\.js$/, '');
  return file === 'docs/frameworks.md' && name && existsSync(`test/hosts/${name}/package.json`) ? name : undefined;
}
