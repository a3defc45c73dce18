/** In CSS pixels: what fits on the shorter paper, Letter, under a heading. */
const TALLEST_WHOLE = 840;

/**
 * Chromium 114, asked not to break inside tables, sometimes breaks an earlier one and leaves pages nearly blank.
 * A table that sits on a line cannot break at all, so every table that fits on a page is put on one.
 */
export function keepShortTablesWhole(report: HTMLElement): void {
  const tables = [...report.querySelectorAll('table')];
  const areShort = tables.map((table) => table.offsetHeight <= TALLEST_WHOLE);
  for (const [index, table] of tables.entries()) table.classList.toggle('is-whole', areShort[index]);
}
