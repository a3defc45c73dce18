import { sizeScenario, type Pool, type PoolSizing, type Scenario, type Sizing } from '#models';
import { PLATFORMS } from '#models/catalog/platforms.ts';
import { required } from '#models/collections.ts';
import { poolAnswer, scenarioAnswer } from '#models/explain/answer.ts';
import { planInstructions } from '#models/explain/apply-plan.ts';
import { coefficientsUsed, provenance, rangeText } from '#models/explain/coefficients-used.ts';
import { calibrationNotes } from '#models/explain/calibration-notes.ts';
import { byBoundary } from '#models/explain/exposure-table.ts';
import { figureRows, publishedNote, warningLines } from '#models/explain/figure-rows.ts';
import { rounded } from '#models/explain/format.ts';
import { workingOf } from '#models/explain/working.ts';
import { SIDES } from '#models/scenario/types.ts';
import { printable, readScenarioFile } from './input.ts';
import { textTable } from './text-table.ts';

const indented = (lines: string[]) => lines.map((line) => `  ${line}`);

function summaryLines(scenario: Scenario, pool: Pool, sizing: PoolSizing): string[] {
  const rows = figureRows(sizing).map((row) => [row.label, row.baseline, row.plan, row.range]);
  const open = byBoundary(sizing.plan.openExposures, sizing.plan);
  return [
    '',
    `${pool.name} (${PLATFORMS[sizing.plan.platform].name})`,
    ...indented([
      ...(scenario.pools.length > 1 ? [poolAnswer(pool, sizing)] : []),
      ...(pool.provisional ? [`Provisional: ${pool.provisional}`] : []),
      ...[publishedNote(pool, sizing) ?? []].flat(),
      ...calibrationNotes(scenario, pool),
    ]),
    '',
    textTable([['', 'Today', 'Plan', 'Plan range'], ...rows]),
    '',
    ...indented(open.map(({ boundary, names }) => `Open in the plan. ${boundary}: ${names}`)),
    ...indented(warningLines(sizing).map(({ message }) => `Note: ${message}`)),
  ];
}

function explanationLines(scenario: Scenario, pool: Pool, sizing: PoolSizing): string[] {
  const working = SIDES.flatMap((side) =>
    workingOf(scenario, pool, side, sizing[side]).flatMap(({ title, lines }) => [
      `\n${title} (${side})`,
      textTable(
        lines.map((line) => [line.isDetail ? `  ${line.label}` : line.label, line.sum, line.result]),
        2,
      ),
    ]),
  );
  const coefficients = coefficientsUsed(scenario, pool).map((entry) => [
    entry.id,
    `${rounded(entry.value)} ${entry.unit}`,
    rangeText(entry),
    provenance(entry),
  ]);
  const instructions = planInstructions(pool).flatMap(({ title, note, commands }) => [
    `\n${title}`,
    ...indented([...commands, note]),
  ]);
  return [...working, '\nCoefficients', textTable(coefficients, 4), ...instructions];
}

function explanations(scenario: Scenario, sizing: Sizing) {
  return sizing.pools.map((sized, index) => {
    const pool = required(scenario.pools[index], 'pool');
    return {
      ...sized,
      working: {
        baseline: workingOf(scenario, pool, 'baseline', sized.baseline),
        plan: workingOf(scenario, pool, 'plan', sized.plan),
      },
      coefficients: coefficientsUsed(scenario, pool).map(
        ({ id, label, unit, value, low, high, origin, basis, sources }) => ({
          id,
          label,
          unit,
          value,
          low,
          high,
          origin,
          basis,
          sources,
        }),
      ),
      instructions: planInstructions(pool),
    };
  });
}

export async function sizeCommand(
  path: string,
  { json, explain }: { json?: boolean; explain?: boolean },
): Promise<void> {
  const { scenario } = await readScenarioFile(path);
  const sizing = sizeScenario(scenario);
  if (json)
    return console.log(
      JSON.stringify(explain ? { ...sizing, pools: explanations(scenario, sizing) } : sizing, null, 2),
    );
  const pools = sizing.pools.flatMap((sized, index) => {
    const pool = required(scenario.pools[index], 'pool');
    return [
      ...summaryLines(scenario, pool, sized),
      ...(explain ? explanationLines(scenario, pool, sized) : []),
    ];
  });
  console.log(printable([scenario.name, scenarioAnswer(scenario, sizing), ...pools].join('\n')));
}
