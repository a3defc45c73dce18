import { assertSize, type Budget } from '../limits.ts';

export type Cell = string | number;

export interface Row {
  /** As the user's spreadsheet or editor numbers it. */
  number: number;
  /** Trimmed, with nothing in place of a blank. */
  cells: (Cell | undefined)[];
}

export interface Scan {
  /** Other columns may be left undecoded. */
  columns?: ReadonlySet<number>;
  /** The header's row, against which a text file's rows are checked. */
  headerRow?: number;
  /** Gets each row that is not blank, and returns false to stop. */
  visit: (row: Row) => boolean;
  onShare?: (share: number) => void;
}

/** A worksheet or a delimited text. */
export interface Sheet {
  file: string;
  /** The tab's name, or a text file's own. */
  name: string;
  /** The file and tab, for messages. */
  place: string;
  /** The workbook or folder that holds it: sheets of one export share it. */
  bundle: string;
  /** In a zip, where files that are no inventory are to be expected. */
  isPacked?: boolean;
  /** Unpacked. */
  size: number;
  scan: (scan: Scan) => Promise<void>;
}

const HEAD_ROWS = 60;

/** Enough rows to find the header and to judge the columns by. */
export async function headOf(sheet: Sheet, unpack: Budget): Promise<Row[]> {
  assertSize(sheet.place, sheet.size, 'unpacked');
  const rows: Row[] = [];
  let shareRead = 0;
  await sheet.scan({ visit: (row) => rows.push(row) < HEAD_ROWS, onShare: (share) => (shareRead = share) });
  unpack(sheet.place, shareRead * sheet.size);
  return rows;
}
