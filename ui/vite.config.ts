import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  plugins: [svelte()],
  clearScreen: false,
  // The oldest web views that Tauri supports on phones; fonts stay files, as the CSP asks.
  build: { target: ['safari15', 'chrome105'], assetsInlineLimit: 0 },
  test: { include: ['src/**/*.test.ts'] },
});
