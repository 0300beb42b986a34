import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import lit from 'eslint-plugin-lit';
import wc from 'eslint-plugin-wc';
import globals from 'globals';
import ts from 'typescript-eslint';
import { importDirection } from './scripts/import-direction.mjs';

const sourceRules = {
  files: ['src/**'],
  plugins: { local: { rules: { 'import-direction': importDirection } } },
  rules: {
    'local/import-direction': 'error',
    'no-restricted-syntax': [
      'error',
      { selector: 'Identifier[name=/^(innerHTML|insertAdjacentHTML|unsafeHTML)$/]', message: 'Build DOM, not HTML.' },
    ],
  },
};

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
  sourceRules,
);
