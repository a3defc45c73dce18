import { groupBy } from '#models/collections.ts';
import { resolve } from '#models/estate';
import { choicesOf, heatMap, policyColumns, waterfall, withPlanning } from '#models/planning';
import type { Scenario } from '#models/scenario';
import {
  HEAT_MAP_NOTE,
  OUTCOME_NOTE,
  WATERFALL_NOTE,
  differences,
  policiesByPoolSheet,
  policySheet,
  priceNote,
  waterfallSheet,
} from '#models/wording';
import { HeatGrid } from '../../ui/compare/HeatGrid.tsx';
import { WaterfallChart } from '../../ui/compare/WaterfallChart.tsx';
import { Lines } from '../../ui/plan/shared/Lines.tsx';
import { SheetTable } from '../../ui/plan/shared/SheetTable.tsx';

/** Past these, one map of all pools together is shown. */
const POOLS_WITH_OWN_MAP = 6;

const idsOf = ({ pools }: { pools: { id: string }[] }) => pools.map((pool) => pool.id);

export function Policies({ scenario }: { scenario: Scenario }) {
  const columns = policyColumns(scenario);
  const hasSeveral = scenario.pools.length > 1;
  return (
    <>
      <p className="note">
        {OUTCOME_NOTE}{' '}
        {priceNote(
          scenario,
          columns.map(({ outcome }) => outcome.purchase.cost),
        )}
      </p>
      <div className="policy-columns">
        <SheetTable sheet={policySheet(scenario, columns, hasSeveral ? undefined : scenario.pools[0]?.id)} />
      </div>
      {hasSeveral && <SheetTable sheet={policiesByPoolSheet(scenario, columns)} />}
    </>
  );
}

export function HeatMap({ scenario }: { scenario: Scenario }) {
  const planned = resolve(scenario).plan.pools;
  const scopes = planned.length > POOLS_WITH_OWN_MAP ? [planned] : planned.map((pool) => [pool]);
  return (
    <>
      <p className="note">{HEAT_MAP_NOTE}</p>
      {scopes.map((pools) => {
        const map = heatMap(scenario, idsOf({ pools }));
        return (
          <div key={pools[0]?.id} className="together">
            <h3>{pools.length > 1 ? 'All pools' : pools[0]?.name}</h3>
            {map ? (
              <HeatGrid map={map} pools={pools} />
            ) : (
              <p>There is no load to scale, or no host left to carry it.</p>
            )}
          </div>
        );
      })}
    </>
  );
}

export function Capacity({ scenario }: { scenario: Scenario }) {
  const steps = waterfall(scenario, idsOf(scenario));
  return (
    <>
      <p className="note">{WATERFALL_NOTE}</p>
      <WaterfallChart waterfall={steps} />
      <SheetTable sheet={waterfallSheet(steps)} />
    </>
  );
}

/** More columns than this do not fit on a page. */
const ALTERNATIVES_A_TABLE = 3;

export function Alternatives({ scenario }: { scenario: Scenario }) {
  const { alternatives } = choicesOf(scenario);
  if (alternatives.length === 0) return <p>No alternative is saved.</p>;
  const batches = groupBy(alternatives, (each) =>
    Math.floor(alternatives.indexOf(each) / ALTERNATIVES_A_TABLE),
  );
  return (
    <>
      <p className="note">Marked figures differ from this plan. Of each pool, only what differs is listed.</p>
      {[...batches].map(([key, batch]) => {
        const { sheet, problems } = differences(withPlanning(scenario, { alternatives: batch }));
        return (
          <div key={key} className="alternatives">
            <Lines lines={problems} className="bad" />
            <SheetTable sheet={sheet} />
          </div>
        );
      })}
    </>
  );
}
