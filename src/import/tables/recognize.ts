import { groupBy, unique } from '#models/collections.ts';
import type { Row, Sheet } from '../files/sheet.ts';
import { unitsOf } from './fields.ts';
import { guessMapping, guessUnit } from './guess.ts';
import { matchColumns, parseHeaders } from './headers.ts';
import { LAYOUTS, OTHER_RVTOOLS_TABS, type Layout } from './layouts.ts';
import { gapsIn, mappedColumns, rowsBelow, type Mapping, type Table } from './mapping.ts';

export type SheetTable = Sheet & Table;
type Peeked = Sheet & { head: Row[] };

export const NUTANIX = 'Nutanix Collector';
const NUTANIX_TABS = ['vmlist', 'vhosts'];

const plain = (name: string) => name.toLowerCase().replace(/[^a-z]/g, '');
const skipped = (table: SheetTable, format = table.format): SheetTable => ({
  ...table,
  format,
  mapping: { ...table.mapping, role: 'skip' },
});

function mappingBy(layout: Layout, { name, head }: Peeked): Mapping | undefined {
  const isNamed = plain(name.replace(/^.*(tab|[_-])(?=v)/i, '')) === plain(layout.tab);
  for (const row of head) {
    const columns = matchColumns(parseHeaders(row), layout.aliases);
    const isMatch =
      layout.signature.every((field) => columns[field]) ||
      (isNamed && Object.keys(columns).length > 1 && layout.anyOf.some((field) => columns[field]));
    if (!isMatch) continue;
    const role = layout.role === 'hosts' ? 'hosts' : 'vms';
    for (const { field, index, unit } of mappedColumns({ columns })) {
      if (unit || unitsOf(field).length === 0) continue;
      // A table that only looks like the tool's may have been filled in by hand, in other units.
      const guessed = guessUnit(role, field, index, rowsBelow(head, row.number));
      const own = layout.units[field];
      columns[field] = { index, unit: isNamed || field === 'consumed' ? (own ?? guessed) : (guessed ?? own) };
    }
    return { role: layout.role, headerRow: row.number, columns };
  }
  return undefined;
}

function recognize(sheet: Peeked): SheetTable | undefined {
  for (const layout of LAYOUTS) {
    const mapping = mappingBy(layout, sheet);
    if (mapping) return { ...sheet, format: layout.format, mapping };
  }
  return undefined;
}

const guessed = (sheet: Peeked): SheetTable => ({ ...sheet, mapping: guessMapping(sheet.name, sheet.head) });

/** Tabs that a tool wrote but sizing does not need are skipped under that tool's name. */
function tablesOfFile(sheets: Peeked[]): SheetTable[] {
  const isNutanixTab = (sheet: Peeked) => NUTANIX_TABS.includes(plain(sheet.name));
  // Its vInfo, vCPU and vMemory tabs share RVTools' names, but not their meaning.
  const hasOtherVinfo = sheets.some(
    (sheet) => plain(sheet.name) === 'vinfo' && !recognize(sheet)?.mapping.columns.vcpus,
  );
  if (sheets.filter(isNutanixTab).length >= (hasOtherVinfo ? 1 : NUTANIX_TABS.length))
    return sheets.map(guessed).map((table) => (isNutanixTab(table) ? table : skipped(table, NUTANIX)));

  const tables = sheets.map((sheet) =>
    OTHER_RVTOOLS_TABS.test(plain(sheet.name))
      ? { ...sheet, format: 'RVTools', mapping: { role: 'skip' as const, headerRow: 0, columns: {} } }
      : (recognize(sheet) ?? guessed(sheet)),
  );
  const known = tables.filter((table) => table.format && table.mapping.role !== 'skip');
  const knownRoles = unique(known.map((table) => table.mapping.role));
  const isComplete = (table: SheetTable) => gapsIn(table.mapping).length === 0;
  const looksUseful = ({ mapping }: SheetTable) =>
    mapping.columns.memory && mappedColumns(mapping).length > 2;
  const hasUsable = known.length > 0 || tables.some((table) => !table.format && isComplete(table));
  return tables.map((table) => {
    if (table.format) return table;
    // Beside a tool's own tab, another list of the same things is somebody's working copy.
    const isCopy = knownRoles.includes(table.mapping.role);
    if (isComplete(table)) return isCopy ? skipped(table) : table;
    const isAside = (hasUsable || table.isPacked) && !looksUseful(table);
    return isCopy || isAside ? skipped(table, known[0]?.format) : table;
  });
}

/** Gives each sheet a mapping: a known tool's by its headers, else a guess. */
export const tablesOf = (sheets: Peeked[]): SheetTable[] =>
  [...groupBy(sheets, (sheet) => sheet.file).values()].flatMap(tablesOfFile);
