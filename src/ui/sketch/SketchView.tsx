import './sketch.css';
import { Suspense, lazy, useState } from 'react';
import { Guarded } from '../controls/Guarded.tsx';
import { useStore } from '../store/store.ts';
import { afterPaint } from '../controls/after-paint.ts';
import { EmptySketch } from './EmptySketch.tsx';
import { PoolGrid } from './PoolGrid.tsx';
import { SketchBar } from './SketchBar.tsx';

// Loading the chart library would hold up the first figures.
const PoolCharts = lazy(async () => {
  await afterPaint();
  return { default: (await import('../charts/PoolCharts.tsx')).PoolCharts };
});

const OverviewView = lazy(async () => ({
  default: (await import('../overview/OverviewView.tsx')).OverviewView,
}));

export function SketchView() {
  const isEmpty = useStore((state) => state.scenario.pools.length === 0);
  const form = useStore((state) => state.sketchForm);
  const notes = useStore((state) => state.scenario.notes);
  const [showsNotes, setShowsNotes] = useState(false);
  if (isEmpty) return <EmptySketch />;
  if (form === 'Table') return <OverviewView />;
  return (
    <>
      <div className="card sketch">
        <SketchBar />
        <PoolGrid />
        {notes && (
          <button
            className="quiet muted sketch-notes"
            aria-expanded={showsNotes}
            onClick={() => setShowsNotes(!showsNotes)}
          >
            {notes}
          </button>
        )}
      </div>
      <div className="sketch-charts">
        <Guarded>
          <Suspense>
            <PoolCharts />
          </Suspense>
        </Guarded>
      </div>
    </>
  );
}
