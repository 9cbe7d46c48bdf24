import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  // The docs' example imports the package by its name.
  resolve: { alias: { 'wpg-verify': fileURLToPath(new URL('src/index.ts', import.meta.url)) } },
  test: {
    include: ['src/**/*.test.ts', 'properties/**/*.test.ts', 'test/**/*.test.ts', 'docs/*.test.ts'],
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
