import { unique } from '#models/collections.ts';
import { isPlanOnly } from '#models/estate';
import { pct } from '#models/wording';
import { SliderField } from '../controls/SliderField.tsx';
import { prepareUtilization, resetLoads, setUtilization, utilizationTrack } from '../edits/utilization.ts';
import { poolsInScope, useStore } from '../store/store.ts';
import { CounterField } from './CounterField.tsx';
import { LoadSlider } from './LoadSlider.tsx';

const HIGHEST_TYPED_PCT = 1000;

export function UtilizationSlider() {
  const { scale, shownPct, loads, isMeasuring } = useStore(utilizationTrack);
  const isFromNothing = useStore((state) => poolsInScope(state).every(isPlanOnly));
  if (isFromNothing && !scale && !isMeasuring) return <LoadSlider />;
  const [load = 100, ...otherLoads] = unique(Object.values(loads));
  const min = Math.min(shownPct, Math.ceil(scale?.idlePct ?? 0));
  const max = Math.max(120, 10 * Math.ceil((scale?.currentPct ?? 0) / 8));
  const isAsEntered = load === 100 && otherLoads.length === 0;
  return (
    <div className="main-slider">
      <SliderField
        label="Utilization"
        unit="%"
        value={shownPct}
        range={{ min, max }}
        bounds={{ min, max: Math.max(max, HIGHEST_TYPED_PCT) }}
        isDisabled={!scale}
        restoresItself
        onChange={setUtilization}
        onHeading={prepareUtilization}
      />
      <div className="utilization-notes">
        <p className="hint">
          {!scale && (isMeasuring ? 'Updating… ' : 'No load runs on any host yet. ')}
          {scale &&
            (isAsEntered
              ? 'Today’s, spares out'
              : `Load ${otherLoads.length > 0 ? 'scaled' : `× ${pct(load)}`} `)}
          {!isAsEntered && (
            <button className="link" onClick={resetLoads}>
              Reset
            </button>
          )}
        </p>
        {scale && <CounterField />}
      </div>
    </div>
  );
}
