import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

/** Folders of src/, top to bottom. A folder may import only from the rows below its own. */
const LAYERS = [
  ['cli'],
  ['mcp', 'dsh', 'preview'],
  ['server'],
  ['tools'],
  ['studio', 'map'],
  ['playtest'],
  ['editor', 'engines'],
  ['workspace'],
  ['runner'],
  ['vm'],
  ['driver'],
  ['stage'],
  ['export'],
  ['check'],
  ['pages'],
  ['project'],
  ['blocks'],
  ['base'],
];

const importDirection = LAYERS.flatMap((row, depth) =>
  row.map((folder) => {
    const barred = LAYERS.slice(0, depth + 1)
      .flat()
      .filter((other) => other !== folder);
    // no-restricted-imports does not see import(), which lazy loading uses throughout.
    const imports = ':matches(ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration)';
    const rules = [
      {
        selector: `${imports}[source.value=/^(\\.\\.\\u002F)+(${barred.join('|')})\\u002F/]`,
        message: `${folder}/ may import only from the folders below it. See docs/architecture.md.`,
      },
      ...(folder === 'driver'
        ? [{ selector: `${imports}[source.value=/^node:/]`, message: 'The driver also runs in browser pages.' }]
        : []),
    ];
    return { files: [`src/${folder}/**`], rules: { 'no-restricted-syntax': ['error', ...rules] } };
  }),
);

export default defineConfig(
  { ignores: ['dist', 'examples', 'test/fixtures', 'test/language/programs', 'bench/pairs'] },
  js.configs.recommended,
  ts.configs.recommended,
  {
    rules: {
      eqeqeq: ['error', 'smart'],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['src/**'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    },
  },
  {
    files: ['**/*.{js,cjs}'],
    languageOptions: {
      globals: {
        console: 'readonly',
        performance: 'readonly',
        process: 'readonly',
        URL: 'readonly',
        setTimeout: 'readonly',
        clearTimeout: 'readonly',
      },
    },
  },
  {
    // The language of pages has blocks and the compiler's own lists as globals, and the compiler takes functions by name.
    files: ['library/**', 'kit/**'],
    rules: { 'no-undef': 'off', eqeqeq: 'off', '@typescript-eslint/no-unused-vars': 'off' },
  },
  importDirection,
);
