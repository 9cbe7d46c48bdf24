import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

/** A folder of src may import only from those before it. */
const LAYERS = [
  'base',
  'formula',
  'problem',
  'reference',
  'engine',
  'theory',
  'generate',
  'claims',
  'verify',
  'conform',
  'report',
  'api',
  'cli',
];

/** The same holds among the folders of src/verify. */
const VERIFY_LAYERS = [
  'wrong-solvers',
  'second-opinion',
  'files',
  'search',
  'shrink',
  'refute',
  'check',
  'mutants',
  'tighten',
];

const after = (layers, layer) => layers.slice(layers.indexOf(layer) + 1);

const forbid = (folder, later) => ({
  files: [`src/${folder}/**/*.ts`],
  ignores: ['**/*.test.ts'],
  rules: {
    'no-restricted-imports': [
      'error',
      { patterns: [{ regex: `^(\\.\\./)+(${later.join('|')})/`, message: 'Imports run one way.' }] },
    ],
  },
});

const oneWayImports = [
  ...LAYERS.slice(0, -1).map((layer) => forbid(layer, after(LAYERS, layer))),
  // The fast solver and the reference check each other, so neither uses the other.
  forbid('engine', ['reference', ...after(LAYERS, 'engine')]),
  ...VERIFY_LAYERS.map((layer) =>
    forbid(`verify/${layer}`, [...after(VERIFY_LAYERS, layer), ...after(LAYERS, 'verify')]),
  ),
  // The choice of the reference's grid may use no more than the reference does.
  {
    ...forbid('verify/second-opinion', after(LAYERS, 'reference')),
    files: ['src/verify/second-opinion/{resolve,guards}.ts'],
  },
];

export default defineConfig(
  { ignores: ['dist', 'reports'] },
  js.configs.recommended,
  tseslint.configs.strict,
  { rules: { 'no-eval': 'error', 'no-new-func': 'error', eqeqeq: 'error' } },
  {
    files: ['src/**/*.ts'],
    ignores: ['**/*.test.ts'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      // `import { type X }` would load the module, and with a result's schema that means zod.
      '@typescript-eslint/no-import-type-side-effects': 'error',
    },
  },
  { files: ['src/**/*.ts'], ignores: ['src/cli/**'], rules: { 'no-console': 'error' } },
  { files: ['**/*.test.ts'], rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
  oneWayImports,
);
