import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

/** A folder of src may import only from those before it. */
const LAYERS = [
  'base',
  'formula',
  'problem',
  'wpg',
  'theory',
  'generate',
  'claims',
  'verify',
  'conform',
  'report',
  'api',
  'cli',
];

const oneWayImports = LAYERS.slice(0, -1).map((layer, index) => ({
  files: [`src/${layer}/**/*.ts`],
  ignores: ['**/*.test.ts'],
  rules: {
    'no-restricted-imports': [
      'error',
      {
        patterns: [
          { regex: `^(\\.\\./)+(${LAYERS.slice(index + 1).join('|')})/`, message: 'Imports run one way.' },
        ],
      },
    ],
  },
}));

export default defineConfig(
  { ignores: ['dist', 'reports'] },
  js.configs.recommended,
  tseslint.configs.strict,
  { rules: { 'no-eval': 'error', 'no-new-func': 'error', eqeqeq: 'error' } },
  {
    files: ['src/**/*.ts'],
    ignores: ['**/*.test.ts'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  { files: ['src/**/*.ts'], ignores: ['src/cli/**'], rules: { 'no-console': 'error' } },
  { files: ['**/*.test.ts'], rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
  oneWayImports,
);
