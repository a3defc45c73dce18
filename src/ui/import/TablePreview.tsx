import { labelOf } from '../../import/tables/fields.ts';
import {
  columnNames,
  mappedColumns,
  rowsBelow,
  type Table as SourceTable,
} from '../../import/tables/mapping.ts';
import { Table } from '../controls/Table.tsx';

const SHOWN_ROWS = 5;

export function TablePreview({ table }: { table: SourceTable }) {
  const { head, mapping } = table;
  const names = columnNames(table);
  const fieldAt = new Map(
    mapping.role === 'skip' ? [] : mappedColumns(mapping).map(({ index, field }) => [index, labelOf(field)]),
  );
  const headings = names.map((name, index) => (
    <>
      <span className={fieldAt.has(index) ? 'import-mapped' : 'import-unmapped'}>
        {fieldAt.get(index) ?? 'Not used'}
      </span>
      {name}
    </>
  ));
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, and the keyboard must reach it
    <section className="import-preview" aria-label="First rows" tabIndex={0}>
      <Table
        label={table.place}
        head={['Row', ...headings]}
        firstFigure={Infinity}
        rows={rowsBelow(head, mapping.headerRow)
          .slice(0, SHOWN_ROWS)
          .map(({ number, cells }) => [number, ...names.map((_, index) => cells[index])])}
      />
    </section>
  );
}
