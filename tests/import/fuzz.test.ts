import * as fc from 'fast-check';
import { describe, it } from 'vitest';
import { readScenario, writeScenario } from '#models';
import { ImportProblem } from '../../src/import/problem.ts';
import { csvOf, liveOpticsSheets, node, pod, requesting, rvtoolsSheets } from './exports.ts';
import { bytesOf, imported } from './support.ts';
import { workbookOf, zipOf } from './workbook.ts';

const RUNS = { seed: 4, numRuns: 100 };
const { vInfo, vHost } = rvtoolsSheets();

/** Either a scenario that opens again, or a message about the input. */
async function isHandled(content) {
  try {
    return readScenario(writeScenario((await imported({ input: content })).scenario)).ok;
  } catch (error) {
    if (error instanceof ImportProblem && error.message.includes('input')) return true;
    throw error;
  }
}

describe('the importers never crash', () => {
  const kubernetes = {
    items: [
      node('n1', '4', { cpu: '3900m', memory: '8Gi' }),
      pod('p', { containers: [requesting('1', '1Gi')] }),
    ],
  };
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 6 });

  it.each([
    ['workbook', workbookOf({ vInfo, vHost })],
    ['CSV', csvOf(vInfo)],
    ['zip', zipOf({ 'vHost.csv': csvOf(vHost) })],
    ['JSON', kubernetes],
  ])('on a %s with changed or missing bytes', async (_, content) => {
    const original = bytesOf(content);
    await fc.assert(
      fc.asyncProperty(edits, fc.option(fc.nat(original.length), { freq: 2 }), (changes, length) => {
        const bytes = original.slice(0, length ?? undefined);
        for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
        return isHandled(bytes);
      }),
      RUNS,
    );
  });

  const oddCell = fc.oneof(
    fc.constantFrom(
      '',
      0,
      -1,
      0.5,
      1,
      3,
      999,
      4096,
      1e9,
      1e308,
      1e-9,
      '1,000',
      '1e999',
      '50%',
      '2 GB',
      '__proto__',
      true,
      false,
      'x'.repeat(6000),
    ),
    fc.string(),
    fc.double({ min: 0, max: 2000, noNaN: true }),
  );

  it.each([
    ['RVTools', rvtoolsSheets],
    ['Live Optics', liveOpticsSheets],
  ])('on odd cells from %s', async (_, sheetsOf) => {
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.tuple(fc.nat(), fc.nat(), fc.nat(), oddCell), { minLength: 1, maxLength: 12 }),
        (changes) => {
          const sheets = sheetsOf();
          const pick = (items, at) => items[at % items.length];
          for (const [sheet, row, column, value] of changes) {
            const cells = pick(pick(Object.values(sheets), sheet), row);
            cells[column % cells.length] = value;
          }
          return isHandled(workbookOf(sheets));
        },
      ),
      RUNS,
    );
  });

  it('on odd Kubernetes quantities', async () => {
    const amount = fc.oneof(
      { arbitrary: fc.constantFrom('0', '1n', '1', '3', '2047', '1e3', '7800m', undefined), weight: 8 },
      { arbitrary: fc.jsonValue({ maxDepth: 1 }), weight: 1 },
    );
    await fc.assert(
      fc.asyncProperty(
        fc.tuple(amount, amount, amount, amount, amount),
        ([threads, cpu, memory, pods, request]) => {
          const containers = [1, 2, 3].map(() => requesting(request, memory));
          return isHandled({ items: [node('n1', threads, { cpu, memory, pods }), pod('p', { containers })] });
        },
      ),
      RUNS,
    );
  });
});
