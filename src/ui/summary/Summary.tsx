import './summary.css';
import { useShallow } from 'zustand/shallow';
import { counted } from '#models/wording';
import { useResults } from '../store/results.ts';
import { poolsInScope, useStore } from '../store/store.ts';
import { explain } from '../why/explain.ts';
import { CostLine } from './CostLine.tsx';
import { FirstStop, VerdictButton } from './Findings.tsx';
import { LimitBars } from './LimitBars.tsx';
import { Tiles } from './Tiles.tsx';
import { useHeadline } from './use-headline.ts';
import { useHeldHeight } from './use-held-height.ts';

const coverAll = () => useStore.setState({ scope: 'all', tickedIds: [] });

/** The answer for whatever the sliders act on. */
export function Summary() {
  const scenario = useStore((state) => state.scenario);
  const pools = useStore(useShallow(poolsInScope));
  const hasBadInput = useStore((state) => state.invalidFields > 0);
  const failure = useResults((results) => results.failure);
  const { headline, isUpdating } = useHeadline(pools);
  const held = useHeldHeight();
  if (failure !== null) throw new Error(failure);

  return (
    <div
      ref={held}
      className={hasBadInput || isUpdating ? 'summary is-stale' : 'summary'}
      aria-busy={isUpdating}
    >
      <div className="summary-text">
        <p className="answer">{headline?.sentence ?? `Sizing ${counted(pools.length, 'pool')}…`}</p>
        <div className="summary-marks">
          {hasBadInput && <span className="stale-mark">Stale: a field is not valid</span>}
          {isUpdating && <span className="stale-mark">Updating…</span>}
          {pools.length < scenario.pools.length && (
            <button className="link" onClick={coverAll}>
              {pools.length} of {scenario.pools.length} pools: show all
            </button>
          )}
          {headline && pools.length > 0 && <VerdictButton verdict={headline.verdict} />}
        </div>
        <p className="answer-details">
          {headline && <FirstStop verdict={headline.verdict} />}
          {headline?.details.join(' ')} <CostLine />
        </p>
      </div>
      {headline && pools.length > 0 && (
        <>
          <Tiles tiles={headline.tiles} onExplain={explain} />
          <LimitBars limits={headline.limits} onExplain={() => explain('Limits')} />
        </>
      )}
    </div>
  );
}
