import { writeFileSync } from 'node:fs';
import { scenarioJsonSchema } from '#models';

writeFileSync(
  new URL('../public/scenario.schema.json', import.meta.url),
  `${JSON.stringify(scenarioJsonSchema(), null, 2)}\n`,
);
