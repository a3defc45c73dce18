import { defineConfig } from 'vitest/config';

// The timeout only catches a hang: speed is shown in the benchmarks.
export default defineConfig({ test: { include: ['tests/**/*.test.{ts,js}'], testTimeout: 120_000 } });
