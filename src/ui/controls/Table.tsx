import type { ReactNode } from 'react';

export interface Row {
  cells: ReactNode[];
  className?: string;
}

interface Props {
  label: string;
  head: ReactNode[];
  rows: (ReactNode[] | Row)[];
  /** The columns from this one on hold figures, and align right. */
  firstFigure?: number;
}

/** For the screen and the report. The first cell of a row is its header. */
export function Table({ label, head, rows, firstFigure = 1 }: Props) {
  const classOf = (column: number) => (column >= firstFigure ? 'figure' : undefined);
  return (
    <table className="table" aria-label={label}>
      <thead>
        <tr>
          {head.map((cell, column) => (
            <th key={column} scope="col" className={classOf(column)}>
              {cell}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => {
          const { cells, className } = Array.isArray(row) ? { cells: row, className: undefined } : row;
          return (
            <tr key={index} className={className}>
              <th scope="row">{cells[0]}</th>
              {cells.slice(1).map((cell, column) => (
                <td key={column} className={classOf(column + 1)}>
                  {cell}
                </td>
              ))}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
