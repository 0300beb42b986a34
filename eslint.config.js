import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import lit from 'eslint-plugin-lit';
import wc from 'eslint-plugin-wc';
import globals from 'globals';
import ts from 'typescript-eslint';

/** Each folder of `src/` and the other folders it may import. */
const LAYERS = {
  table: [],
  markdown: [],
  session: [],
  artifacts: ['table'],
  explore: ['table'],
  tools: ['artifacts', 'table'],
  storage: ['session', 'artifacts'],
  server: ['tools', 'artifacts', 'table'],
  elements: ['table', 'markdown', 'session', 'artifacts', 'explore', 'tools', 'storage'],
};

const layerRules = Object.entries(LAYERS).map(([layer, allowed]) => {
  const barred = Object.keys(LAYERS).filter((other) => other !== layer && !allowed.includes(other));
  const regex = `^(\\.\\.\\x2f)+(${barred.join('|')})\\x2f`;
  const message = `${layer}/ may import only: ${allowed.join(', ') || 'itself'}.`;
  const patterns = [
    { regex, message },
    { regex: '/pi-(ai|agent-core)', message: 'pi is the host’s own copy, in either of two packages.' },
    ...(layer === 'server' ? [] : [{ regex: '^node:', message: 'Only server/ is limited to Node.' }]),
  ];
  return {
    files: [`src/${layer}/**`],
    rules: {
      'no-restricted-imports': ['error', { patterns }],
      'no-restricted-syntax': [
        'error',
        { selector: `ImportExpression[source.value=/${regex}/]`, message },
        { selector: 'Identifier[name=/^(innerHTML|insertAdjacentHTML|unsafeHTML)$/]', message: 'Build DOM, not HTML.' },
      ],
    },
  };
});

export default defineConfig(
  globalIgnores(['**/dist', '**/.cache', '**/.data']),
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  { files: ['test/**/*.browser.test.js'], languageOptions: { globals: globals.mocha } },
  {
    files: ['src/**/*.ts', 'demo/**/*.ts', 'scripts/**/*.ts', '*.ts'],
    extends: [ts.configs.strictTypeChecked, lit.configs['flat/recommended'], wc.configs['flat/recommended']],
    languageOptions: { parserOptions: { projectService: true } },
    settings: { wc: { elementBaseClasses: ['LitElement', 'AgentElement', 'ChatPart', 'ModalElement'] } },
    rules: {
      // Lit binds template listeners to the host.
      '@typescript-eslint/unbound-method': 'off',
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  layerRules,
);
