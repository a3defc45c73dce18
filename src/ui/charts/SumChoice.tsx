/** The hosts of more pools than one screen holds cannot be plotted at the pace of a drag, and are added up on request. */
import { useEffect, useRef } from 'react';
import { create } from 'zustand';
import { counted } from '#models/wording';
import { ON_ONE_SCREEN } from '../store/sizing-cost.ts';
import { poolsInScope, useStore, type State } from '../store/store.ts';

/** Outlives the view, so that coming back finds the same chart. */
const useChoice = create(() => ({ wantsSum: false, isJustMade: false }));

/** 0 where there is nothing to add up. */
function poolsToAdd(state: State): number {
  const pools = poolsInScope(state);
  const hasHardware = pools.some((pool) => pool.runsOn === undefined && pool.plan.mergeInto === undefined);
  return pools.length > 1 && hasHardware ? pools.length : 0;
}

export function useIsSummed(): boolean {
  const count = useStore(poolsToAdd);
  const wantsSum = useChoice((choice) => choice.wantsSum);
  return count > ON_ONE_SCREEN.pools ? wantsSum : count > 0;
}

export function SumChoice() {
  const count = useStore(poolsToAdd);
  const { wantsSum, isJustMade } = useChoice();
  const button = useRef<HTMLButtonElement>(null);
  // The other chart comes with a button of its own.
  useEffect(() => {
    if (!isJustMade) return;
    button.current?.focus();
    useChoice.setState({ isJustMade: false });
  }, [isJustMade]);
  if (count <= ON_ONE_SCREEN.pools) return null;
  return (
    <button
      ref={button}
      className="link chart-toggle"
      onClick={() => useChoice.setState({ wantsSum: !wantsSum, isJustMade: true })}
    >
      {wantsSum ? 'One pool' : `All ${counted(count, 'pool')}`}
    </button>
  );
}
