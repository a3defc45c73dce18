import './chart-card.css';
import { useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import { Card } from '../controls/Card.tsx';
import { WorkStatus } from '../controls/WorkStatus.tsx';
import { useIsDragging } from '../store/dragging.ts';
import { useKept, type BackgroundState } from '../store/use-background.ts';

interface Props {
  title: string;
  /** Of the body, legend included. Without one, the card fills the room that it is given. */
  height?: number;
  /** What computes the figures, if they come from the background. */
  work?: BackgroundState;
  /** A control before the table's. */
  action?: ReactNode;
  chart: (width: number, height: number) => ReactNode;
  /** The same figures as text. */
  table: () => ReactNode;
}

/** Measures the room for a chart, and offers its table. */
export function ChartCard({ title, height, work, action, chart, table }: Props) {
  const body = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState<DOMRectReadOnly>();
  const isDragging = useIsDragging();
  // A headline that grows by a line takes room, and new axes would stall the drag for several frames.
  const size = useKept(room, (kept) => isDragging && kept !== undefined);
  const [showsTable, setShowsTable] = useState(false);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setRoom(entry?.contentRect));
    if (body.current) observer.observe(body.current);
    return () => observer.disconnect();
  }, []);
  const isStopped = work?.status === 'cancelled' || work?.status === 'failed';
  const toggle = (
    <button
      className="link chart-toggle"
      data-repeats
      aria-label={`${showsTable ? 'Chart' : 'Table'} of ${title}`}
      onClick={() => setShowsTable(!showsTable)}
    >
      {showsTable ? 'Chart' : 'Table'}
    </button>
  );
  return (
    <Card
      title={title}
      isStale={work?.status === 'running'}
      actions={
        <>
          {work && <WorkStatus title={title} work={work} />}
          {action}
          {toggle}
        </>
      }
      className="chart-card"
    >
      <div
        ref={body}
        className={['chart-body', showsTable && 'is-table', isStopped && 'is-outdated']
          .filter(Boolean)
          .join(' ')}
        style={{ minHeight: height }}
        tabIndex={showsTable ? 0 : undefined}
      >
        {showsTable ? table() : size && chart(Math.floor(size.width), Math.floor(size.height))}
      </div>
    </Card>
  );
}
