import { useMemo } from 'react';
import type { HtPolicy } from '#models/catalog';
import { resolve } from '#models/estate';
import { withPoint, type HeatMap, type Waterfall } from '#models/planning';
import {
  HEAT_MAP_NOTE,
  WATERFALL_NOTE,
  heatSheet,
  policiesByPoolSheet,
  waterfallSheet,
} from '#models/wording';
import { currentScenario, useScoped, useScopedPart } from '../plan/shared/inputs.ts';
import { LongTable } from '../plan/shared/LongTable.tsx';
import type { Scoped } from '../plan/shared/planning.worker.ts';
import { ResultCard } from '../plan/shared/ResultCard.tsx';
import { SheetTable } from '../plan/shared/SheetTable.tsx';
import { useSearch, type Job } from '../plan/shared/use-search.ts';
import { utilizationTrack } from '../edits/utilization.ts';
import { commit } from '../store/history.ts';
import { useStore } from '../store/store.ts';
import { useKept } from '../store/use-background.ts';
import { HeatGrid } from '../compare/HeatGrid.tsx';
import { WaterfallChart } from '../compare/WaterfallChart.tsx';
import { hasSameHeatMap } from './same-heat-map.ts';
import type { Searches } from './use-options.ts';

const heatJob: Job<Scoped, HeatMap | null> = (jobs) => jobs.heatMap;
const waterfallJob: Job<Scoped, Waterfall> = (jobs) => jobs.waterfall;

const poolsOf = ({ scenario, poolIds }: Scoped) =>
  resolve(scenario).plan.pools.filter((pool) => poolIds.includes(pool.id));

const sliderPct = () => utilizationTrack(useStore.getState()).shownPct;

function HeatCard() {
  const scoped = useScoped();
  const mapped = useKept(scoped, hasSameHeatMap);
  const search = useSearch(heatJob, mapped);
  const { found } = search;
  const shown = useMemo(() => {
    if (!found?.output) return null;
    // A map that has outlasted a drag takes its marks from where the sliders are now.
    if (found.input !== mapped || mapped === scoped)
      return { map: found.output, pools: poolsOf(found.input) };
    return { map: { ...found.output, currentPct: sliderPct() }, pools: poolsOf(scoped) };
  }, [found, mapped, scoped]);
  function apply(policy: HtPolicy, utilizationPct: number) {
    const now = currentScenario();
    // Utilization is not quite linear in load, so a cell holds only from the loads that the map started at.
    const isMapped = hasSameHeatMap(mapped, {
      ...mapped,
      scenario: { ...mapped.scenario, pools: now.pools },
    });
    const start = isMapped ? { ...now, pools: mapped.scenario.pools } : now;
    commit(withPoint(start, scoped.poolIds, policy, utilizationPct));
  }
  return (
    <ResultCard
      title="Heat map"
      search={search}
      sheet={shown ? heatSheet(shown.pools, shown.map) : undefined}
    >
      {shown && <HeatGrid {...shown} onApply={apply} />}
      {found && (
        <p className="note">
          {shown
            ? `${HEAT_MAP_NOTE} Choose a cell to apply it.`
            : 'There is no load to scale, or no host left to carry it.'}
        </p>
      )}
    </ResultCard>
  );
}

function WaterfallCard() {
  const search = useSearch(waterfallJob, useScopedPart(), { isQuick: true });
  const waterfall = search.found?.output;
  const sheet = waterfall && waterfallSheet(waterfall);
  return (
    <ResultCard title="Capacity from today to the plan" search={search} sheet={sheet}>
      {waterfall && sheet && (
        <div className="columns">
          <WaterfallChart waterfall={waterfall} />
          <div className="stack">
            <SheetTable sheet={sheet} />
            <p className="note">{WATERFALL_NOTE}</p>
          </div>
        </div>
      )}
    </ResultCard>
  );
}

function PoliciesByPool({ search }: { search: Searches['standing'] }) {
  const { found } = search;
  const sheet = useMemo(() => {
    const columns = found?.output.policies.options.flatMap(({ row }) => (row.source === 'policy' ? row : []));
    return found && columns && policiesByPoolSheet(found.input.scenario, columns);
  }, [found]);
  return (
    <ResultCard title="HT policies by pool" search={search} sheet={sheet}>
      {sheet && <LongTable sheet={sheet} />}
    </ResultCard>
  );
}

export function LoadAndCapacity({ search }: { search: Searches['standing'] }) {
  return (
    <>
      <HeatCard />
      <WaterfallCard />
      <PoliciesByPool search={search} />
    </>
  );
}
