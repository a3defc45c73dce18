import { GENERATIONS } from '../../catalog/generations.ts';
import { resolveCpu } from '../../catalog/cpus.ts';
import { countOf } from '../../engine/setup.ts';
import { capitalized, counted, list } from '../../explain/format.ts';
import { hostShape, limitName } from '../../explain/words.ts';
import type { Pool, Scenario } from '../../scenario/types.ts';
import { choicesOf } from '../choices.ts';
import { costOf, hasPrices, unpriced, type Cost, type Running } from '../cost.ts';
import { planOf, withHostsAdded } from '../edit-plan.ts';
import { PRODUCTS, PRODUCT_NAMES, allProducts, totalLicensedCores } from '../licences.ts';
import { needOf } from '../need.ts';
import { mapWithProgress, type OnProgress } from '../progress.ts';
import type { PricedRefresh } from '../refresh.ts';
import type { Advice } from '../ways-out/advise.ts';
import { abridged } from '../words.ts';
import { costLabel } from './outcomes.ts';
import { change, figure, inCurrency, withoutEmptyColumns, type Cell, type Sheet } from './sheet.ts';

export const licenceChange = ({ before, after }: Cost): number =>
  allProducts(after.licensedCores) - allProducts(before.licensedCores);

export const adviceSheet = (scenario: Scenario, { options }: Advice): Sheet =>
  withoutEmptyColumns({
    title: 'Ways out',
    head: ['Option', 'Changes', 'Gives up', 'Hosts to buy', 'Licensed cores', costLabel(scenario)],
    rows: options.map(({ title, changes, givesUp, extraHosts, cost }) => [
      title,
      changes.join('\n'),
      givesUp.join('\n'),
      figure(extraHosts),
      change(licenceChange(cost)),
      change(cost.total),
    ]),
    firstFigure: 3,
  });

export const refreshSheet = (scenario: Scenario, pool: Pool, refreshes: PricedRefresh[]): Sheet =>
  withoutEmptyColumns({
    title: `Host shapes for ${pool.name}`,
    head: [
      'Host',
      'Generation',
      'Limit',
      'Hosts',
      'Licensed cores',
      'Power (kW)',
      'Paths opened',
      costLabel(scenario),
    ],
    rows: refreshes.map(({ hosts, limitedBy, cost, opens }) => [
      hostShape(hosts),
      GENERATIONS[resolveCpu(hosts.cpu).generation].name,
      capitalized(limitName(limitedBy, planOf(pool).platform)),
      figure(hosts.count),
      figure(allProducts(cost.after.licensedCores)),
      figure(cost.after.kilowatts, 1),
      figure(opens.length),
      change(cost.total),
    ]),
    firstFigure: 3,
  });

/** What the sums of money leave out, or that there are none. */
export function priceNote(scenario: Scenario): string {
  const { prices } = choicesOf(scenario);
  if (!hasPrices(prices)) return 'No prices are entered, so only counts are shown.';
  const cores = (['baseline', 'plan'] as const).map((side) => totalLicensedCores(scenario.pools, side));
  const names = unpriced(prices, cores).map((item) =>
    item === 'hardware' || item === 'power' ? item : `${PRODUCT_NAMES[item]} licences`,
  );
  return names.length > 0
    ? `Costs are at the prices entered, and leave out ${list(names)}.`
    : 'Costs are at the prices entered.';
}

export interface CostSheets {
  total: Sheet;
  byPool: Sheet;
  notes: string[];
}

function totalSheet(scenario: Scenario, cost: Cost): Sheet {
  const { prices } = choicesOf(scenario);
  const both = (label: string, valueOf: (side: Running) => number | null, digits = 0): Cell[][] => {
    const [today, plan] = [valueOf(cost.before), valueOf(cost.after)];
    if (!today && !plan) return [];
    return [
      [
        label,
        figure(today, digits),
        figure(plan, digits),
        change(today === null || plan === null ? null : plan - today, digits),
      ],
    ];
  };
  const once = (label: string, value: number | null): Cell[] => [label, '', '', figure(value)];
  const isPriced = hasPrices(prices);
  return {
    title: 'Licences, power and cost',
    head: ['Figure', 'Today', 'Plan', 'Change'],
    rows: [
      ...both('Hosts', ({ hosts }) => countOf(hosts)),
      ...PRODUCTS.flatMap((product) =>
        both(`${PRODUCT_NAMES[product]} licensed cores`, ({ licensedCores }) => licensedCores[product]),
      ),
      ...both('Power (kW)', ({ kilowatts }) => kilowatts, 1),
      once('Hosts to buy', countOf(cost.purchase.hosts)),
      once('Memory to buy (GiB)', cost.purchase.memoryGiB),
      ...both(inCurrency('Licences a year', prices), ({ licencesPerYear }) => licencesPerYear),
      ...both(inCurrency('Power a year', prices), ({ powerPerYear }) => powerPerYear),
      ...(cost.hardware === null ? [] : [once(inCurrency('Hardware', prices), cost.hardware)]),
      ...(isPriced ? [[costLabel(scenario), '', '', change(cost.total)]] : []),
    ],
    firstFigure: 1,
    totals: Number(isPriced),
  };
}

/** The plan is costed with the hosts that it lacks, as it cannot run without them. */
export function costSheets(scenario: Scenario, onProgress?: OnProgress): CostSheets {
  const choices = choicesOf(scenario);
  const needs = mapWithProgress(scenario.pools, onProgress, (pool) => ({
    pool,
    extra: needOf(scenario, pool).extraHosts,
  }));
  const filled = needs.map(({ pool, extra }) => withHostsAdded(pool, extra ?? 0));
  const cost = costOf(choices, filled, 'baseline', filled);
  const used = PRODUCTS.filter(
    (product) => cost.before.licensedCores[product] + cost.after.licensedCores[product] > 0,
  );
  const short = needs
    .filter(({ extra }) => extra !== null && extra > 0)
    .map(({ pool, extra }) => `${counted(extra ?? 0, 'host')} in ${pool.name}`);
  const hopeless = needs.filter(({ extra }) => extra === null).map(({ pool }) => pool.name);
  const byPool = withoutEmptyColumns({
    title: 'Licensed cores and cost by pool',
    head: [
      'Pool',
      ...used.flatMap((product) => [`${PRODUCT_NAMES[product]} today`, `${PRODUCT_NAMES[product]} plan`]),
      'Hosts to buy',
      costLabel(scenario),
    ],
    rows: filled.map((pool) => {
      const { before, after, purchase, total } = costOf(choices, [pool], 'baseline', [pool]);
      const cores = used.flatMap((product) =>
        [before, after].map((side) => figure(side.licensedCores[product])),
      );
      return [pool.name, ...cores, figure(countOf(purchase.hosts)), change(total)];
    }),
    firstFigure: 1,
  });
  const notes = [
    priceNote(scenario),
    short.length > 0 && `The plan is counted with what it lacks: ${abridged(short, 'other pool')}.`,
    hopeless.length > 0 &&
      `Counted as entered, because no number of hosts would do: ${abridged(hopeless, 'other pool')}.`,
    cost.before.kilowatts === null || cost.after.kilowatts === null
      ? 'Power is unknown until each CPU that is not in the catalog is given its watts.'
      : 'Power is the CPUs at their rating, unless given otherwise, plus the watts entered for the rest of a host.',
    hasPrices(choices.prices) &&
      cost.hardware === null &&
      cost.total === null &&
      'A CPU or its power has no price, so the total is unknown.',
  ];
  return {
    total: totalSheet(scenario, cost),
    byPool,
    notes: notes.filter((note) => typeof note === 'string'),
  };
}
