import type { PoolSizing } from '#models';
import { figureRows } from '#models/explain/figure-rows.ts';
import { Table } from '../controls/Table.tsx';

export const FigureTable = ({ sizing }: { sizing: PoolSizing }) => (
  <Table
    label={`Figures for ${sizing.name}`}
    head={['With the spares out', 'Today', 'Plan', 'Plan’s range']}
    rows={figureRows(sizing).map(({ label, baseline, plan, range }) => [label, baseline, plan, range])}
  />
);
