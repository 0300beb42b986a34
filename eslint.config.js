import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import lit from 'eslint-plugin-lit';
import wc from 'eslint-plugin-wc';
import globals from 'globals';
import ts from 'typescript-eslint';
import { importDirection } from './scripts/import-direction.mjs';

const NO_HTML = {
  selector: 'Identifier[name=/^(innerHTML|insertAdjacentHTML|unsafeHTML)$/]',
  message: 'Build DOM, not HTML.',
};

const sourceRules = {
  files: ['src/**'],
  plugins: { local: { rules: { 'import-direction': importDirection } } },
  rules: { 'local/import-direction': 'error', 'no-restricted-syntax': ['error', NO_HTML] },
};

const isSession = (path) => `:matches([${path}.name=/(session|agent)$/i], [${path}.property.name=/(session|agent)$/i])`;
const NO_AGENT_STATE = {
  selector: `MemberExpression[property.name='state']${isSession('object')},
    VariableDeclarator${isSession('init')} > ObjectPattern > Property[key.name='state']`.replace(/\s+/g, ' '),
  message: 'Only the pi driver touches an agent’s state. Use its Conversation.',
};

const outsidePiDriver = {
  files: ['src/**'],
  ignores: ['src/agents/pi/**'],
  rules: { 'no-restricted-syntax': ['error', NO_HTML, NO_AGENT_STATE] },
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
  outsidePiDriver,
);
