import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

/** The folders of ui/src, lowest first. Each imports only from those before it. */
const LAYERS = [
  'design', // styles, and the wording of numbers
  'state', // how an account's state is kept
  'ipc', // the core's commands and events
  'platform', // the address, and the device
  'widgets', // controls that know no chess
  'settings',
  'board',
  'accounts',
  'sync', // the file for the owner's other device
  'jobs', // long work in the core, and its progress
  'people', // the owner, the list of rivals, and choosing a player
  'library',
  'reference',
  'rivals',
  'opponents', // anyone who can be played, and their likely moves
  'voice', // speaking
  'game', // what playing and watching share
  'listening',
  'input', // moves by keyboard, keypad and microphone
  'editor',
  'blindfold',
  'report',
  'analysis',
  'play',
  'watch',
  'train',
  'repertoire',
  'prepare', // a rival's page: the dossier, the plan, revising
  'today',
  'shell', // the routes, the navigation bar and the settings screen
];

/** Lets the files of `folders` import from no other folder than the `lower` ones. */
function importsOnly(folders, lower) {
  const pattern = {
    regex: `^\\.\\./(?!\\.\\./\\.\\./icons/${lower.map((name) => `|${name}/`).join('')})`,
    message: 'A folder imports only from those before it in LAYERS of eslint.config.js.',
  };
  return {
    files: [`ui/src/${folders}/**`],
    rules: { 'no-restricted-imports': ['error', { patterns: [pattern] }] },
  };
}

const MODULE_STATE = {
  selector: `Program > :matches(VariableDeclaration, ExportNamedDeclaration) CallExpression:matches([callee.name='$state'], [callee.object.name='$state']):not(:function *, ClassBody *)`,
  message: 'This would outlast a sign-out. Use perAccount, unless it belongs to the device.',
};

export default defineConfig(
  globalIgnores(['target/', 'src-tauri/', 'ui/dist/', 'ui/src/ipc/generated/']),
  js.configs.recommended,
  ts.configs.strict,
  svelte.configs.recommended,
  { rules: { eqeqeq: 'error', 'no-console': ['error', { allow: ['warn', 'error'] }] } },
  { files: ['ui/src/**'], languageOptions: { globals: globals.browser } },
  // A folder that is not listed may import nothing, so that it has to be given a place.
  importsOnly('*', []),
  LAYERS.map((folder, place) => importsOnly(folder, LAYERS.slice(0, place))),
  { files: ['ui/src/**/*.svelte.ts'], rules: { 'no-restricted-syntax': ['error', MODULE_STATE] } },
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { parserOptions: { parser: ts.parser } },
  },
  {
    // Whole-app tests run in Node and send functions to the page.
    files: ['tests/**', 'scripts/**'],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: { 'no-console': 'off' },
  },
);
