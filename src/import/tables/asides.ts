// Rows that people add to a table, and that are no VM or host.
import { sumBy } from '#models/math.ts';
import type { Row } from '../files/sheet.ts';
import { isNumberField, unitNamed, type Entry } from './fields.ts';
import type { mappedColumns } from './mapping.ts';

type Columns = ReturnType<typeof mappedColumns>;

const TOTAL = /^((grand|sub) ?)?(totals?|sum|summe|gesamt)\s*:?$/i;

/** The header again, as in files that were joined, or a row of units below it. */
export const isHeading = ({ cells }: Row, columns: Columns, headers: string[]): boolean =>
  columns.every(({ index }) => {
    const cell = cells[index];
    return (
      cell === undefined ||
      cell === '-' ||
      cell === headers[index] ||
      (typeof cell === 'string' && cell.length < 10 && unitNamed(cell.replace(/[()[\]]/g, '')))
    );
  });

export function isLabelledTotal({ cells }: Row, columns: Columns): boolean {
  const [only, another] = columns.filter(
    ({ field, index }) => !isNumberField(field) && cells[index] !== undefined,
  );
  return only !== undefined && !another && TOTAL.test(String(cells[only.index]));
}

/** Even a disconnected host has a name and a place. */
export const isRemark = ({
  memory,
  cores,
  coresPerSocket,
  threads,
  name,
  cluster,
  datacenter,
  cpuModel,
}: Entry): boolean =>
  !(memory ?? cores ?? coresPerSocket ?? threads) && !(name && (cluster ?? datacenter ?? cpuModel));

/** The last row has no name where the others do, and as much memory as all of them together. */
export function endsInSum(entries: Entry[]): boolean {
  const last = entries.at(-1);
  if (!last?.memory || last.name !== undefined || entries.at(-2)?.name === undefined) return false;
  const others = sumBy(entries, ({ memory = 0 }) => memory) - last.memory;
  return Math.abs(others / last.memory - 1) < 1e-3;
}
