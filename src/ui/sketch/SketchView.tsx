import './sketch.css';
import { Suspense, lazy } from 'react';
import { Guarded } from '../controls/Guarded.tsx';
import { useStore } from '../store/store.ts';
import { EmptySketch } from './EmptySketch.tsx';
import { PoolGrid } from './PoolGrid.tsx';

const PoolCharts = lazy(async () => ({ default: (await import('../charts/PoolCharts.tsx')).PoolCharts }));

export function SketchView() {
  const isEmpty = useStore((state) => state.scenario.pools.length === 0);
  if (isEmpty) return <EmptySketch />;
  return (
    <>
      <PoolGrid />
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
