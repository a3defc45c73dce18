import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e',
  workers: 1,
  forbidOnly: true,
  // These only catch a hang: speed is shown in the benchmarks.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
  projects: [
    { name: 'electron' },
    // The shell's tests have nothing to run on in a browser.
    { name: 'chromium', testIgnore: /shell.*\.spec/ },
  ],
});
