import { groupBy } from '#models/collections.ts';
import { keyFrom } from '../grouping.ts';
import type { ReadTable } from './entries.ts';
import { FIELDS, type Entry, type Field, type TextField } from './fields.ts';

/** Ways to find the same VM or host on another tab, the strictest first. Names and IDs both repeat. */
const KEYS: TextField[][] = [
  ['name', 'vcenter', 'id', 'uuid', 'datacenter', 'cluster', 'host', 'power'],
  ['uuid', 'vcenter'],
  ['id', 'vcenter'],
  ['name', 'vcenter', 'id', 'cluster'],
];

/** Fills in the columns that `table` lacks. Its own blanks stay blank, since tabs can disagree. */
export function addDetails(table: ReadTable, details: ReadTable): void {
  const own = table.mapping.columns;
  const offered = details.mapping.columns;
  const sizeParts: Field[] = own.vcpus ? ['sockets', 'coresPerSocket'] : [];
  const added = FIELDS.filter((field) => offered[field] && !own[field] && !sizeParts.includes(field));
  const unused = new Set(details.entries);
  let unmatched = table.entries;
  for (const key of KEYS) {
    const shared = key.filter((field) => own[field] && offered[field]);
    const [lead] = shared;
    if (!lead || lead !== key[0] || unmatched.length === 0) continue;
    const keyOf = (entry: Entry) => keyFrom(...shared.map((field) => entry[field]));
    const candidates = groupBy([...unused].toReversed(), keyOf);
    unmatched = unmatched.filter((entry) => {
      const match = entry[lead] === undefined ? undefined : candidates.get(keyOf(entry))?.pop();
      if (!match) return true;
      unused.delete(match);
      for (const field of added) if (field in match) Object.assign(entry, { [field]: match[field] });
      return false;
    });
  }
}
