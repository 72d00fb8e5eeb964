import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { noCircles } from './scripts/eslint-no-circles.mjs';

/** The folders of src/, from the top. Each may import only from those after it. */
const LAYERS = [
  'commands',
  'server',
  'resolvers',
  'services',
  'metering',
  'auth',
  'storage',
  'models',
  'core',
];

const BEYOND_THE_ORDER = {
  resolvers: [
    {
      regex: '/(storage/|models/records)',
      message: 'A resolver gets what it shows from a service.',
    },
  ],
  services: [
    { regex: '^(kysely|pg|better-sqlite3)$|/storage/schema', message: 'SQL stays in storage/.' },
  ],
  core: [
    {
      regex: '^(node:|graphql|type-graphql|class-validator|reflect-metadata)',
      message: 'core/ also runs in browsers.',
    },
  ],
};

const importDirection = LAYERS.map((layer, index) => ({
  files: [`src/${layer}/**/*.ts`],
  ignores: ['src/core/random/crypto-node.ts'],
  rules: {
    'no-restricted-imports': [
      'error',
      {
        patterns: [
          {
            regex: `^(\\.\\./)+(${['cli', ...LAYERS.slice(0, index)].join('|')})(/|$)`,
            message: `Imports point one way: ${LAYERS.join(', ')}.`,
          },
          ...(BEYOND_THE_ORDER[layer] ?? []),
        ],
      },
    ],
  },
}));

export default defineConfig(
  globalIgnores(['dist/', '**/generated/']),
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: ['error', 'smart'] } },
  {
    files: ['src/**/*.ts', 'examples/**/*.{ts,tsx}', 'bench/**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/switch-exhaustiveness-check': 'error',
      // A decorated parameter declares a GraphQL argument, whether or not it is read.
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
    },
  },
  importDirection,
  {
    files: ['src/**/*.ts'],
    plugins: { local: { rules: { 'no-circles': noCircles } } },
    rules: { 'local/no-circles': 'error' },
  },
  {
    files: ['src/client/**/*.ts'],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            { regex: '^(node:|\\.\\./)', message: 'client/ stands alone, and runs in browsers.' },
          ],
        },
      ],
    },
  },
);
