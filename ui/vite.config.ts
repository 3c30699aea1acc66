import { svelte } from '@sveltejs/vite-plugin-svelte';
import { type Plugin, defineConfig } from 'vitest/config';
import { licences } from '../scripts/licences.js';

/** Gathered at each build, so that they are those of the platform and versions being built. */
const licencesModule: Plugin = {
  name: 'licences',
  resolveId: (id) => (id === 'virtual:licences' ? `\0${id}` : null),
  load: (id) =>
    id === '\0virtual:licences' ? `export default ${JSON.stringify(licences())}` : null,
};

export default defineConfig({
  plugins: [svelte(), licencesModule],
  clearScreen: false,
  // The oldest web views that Tauri supports on phones; fonts stay files, as the CSP asks.
  build: { target: ['safari15', 'chrome105'], assetsInlineLimit: 0 },
  test: { include: ['src/**/*.test.ts'] },
});
