import type { Row } from '../files/sheet.ts';
import { isField, unitNamed, unitsOf, type Field, type Unit } from './fields.ts';
import type { Mapping } from './mapping.ts';

/** Per field, the headers that stand for it, best first: in lower case, without units, spaces or signs. */
export type Aliases = Partial<Record<Field, string>>;

export const fieldsIn = (aliases: Aliases): Field[] => Object.keys(aliases).filter(isField);

export interface Header {
  stem: string;
  unit: Unit | undefined;
}

const UNIT = '([kmgt]i?b|bytes|[mg]hz|%|pct|percent)';
const UNIT_LAST = new RegExp(`^(.*?)(?:in)?${UNIT}$`);
const UNIT_FIRST = new RegExp(`^${UNIT}(?:of)?(.*)$`);
const LONGEST_HEADER = 100;
const MAX_COLUMNS = 1000;

export function parseHeader(text: string): Header {
  const plain = text
    .slice(0, LONGEST_HEADER)
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^a-z\d%]/g, '');
  const last = UNIT_LAST.exec(plain);
  const first = UNIT_FIRST.exec(plain);
  const [stem = plain, unit = ''] = last ? [last[1], last[2]] : [first?.[2], first?.[1]];
  return { stem, unit: unitNamed(unit) };
}

export const parseHeaders = (row: Row): Header[] =>
  Array.from(row.cells.slice(0, MAX_COLUMNS), (cell) => parseHeader(String(cell ?? '')));

/** RVTools writes custom attributes, which may have any name, before these. */
const LAST_OF_NAME: Field[] = ['datacenter', 'cluster', 'host'];

export function matchColumns(headers: Header[], aliases: Aliases): Mapping['columns'] {
  const columns: Mapping['columns'] = {};
  const taken = new Set<number>();
  for (const field of fieldsIn(aliases)) {
    const units = unitsOf(field);
    const candidates = (aliases[field] ?? '').split(' ').flatMap((alias) => {
      // Without a unit, "CPU" is a count or a model, and never a clock or a usage.
      const needsUnit = alias === 'cpu' && units.length > 0;
      const matches = headers.flatMap(({ stem, unit }, index) =>
        stem === alias && !taken.has(index) && (unit ? units.includes(unit) : !needsUnit)
          ? { index, unit }
          : [],
      );
      return LAST_OF_NAME.includes(field) ? matches.toReversed() : matches;
    });
    // Live Optics repeats some columns in bytes, and those can be 0.
    const column = candidates.find(({ unit }) => unit !== 'bytes') ?? candidates[0];
    if (!column) continue;
    columns[field] = column;
    taken.add(column.index);
  }
  return columns;
}
