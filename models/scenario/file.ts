import { withCalibrationsFitted } from '../engine/calibration.ts';
import { parseJsonText } from './json-text.ts';
import { scenarioSchema } from './schema.ts';
import type { Scenario } from './types.ts';
import { refusal, validateScenario, type ReadResult } from './validate.ts';

/** Validates a scenario given as data, and fits any calibration that has only its measurement. */
export function loadScenario(value: unknown): ReadResult {
  const result = validateScenario(value);
  return result.ok ? { ...result, scenario: withCalibrationsFitted(result.scenario) } : result;
}

export function readScenario(text: string): ReadResult {
  const parsed = parseJsonText(text.replace(/^\uFEFF/, ''));
  return 'error' in parsed ? refusal(parsed.error) : loadScenario(parsed.value);
}

/** For scenarios written in code, where a mistake is a bug. */
export function scenarioFrom(value: unknown): Scenario {
  const result = loadScenario(value);
  if (!result.ok) throw new Error(result.errors.join('\n'));
  return result.scenario;
}

/** The schema puts keys in a fixed order, and stops a file that could not be opened from being written. */
export const writeScenario = (scenario: Scenario): string =>
  `${JSON.stringify(scenarioSchema.parse(scenario), null, 2)}\n`;
