import type { PlatformId } from '../../catalog/index.ts';
import { unique, uniqueBy } from '../../collections.ts';
import { PLAN_RULES, isHardware, plannedPool, resolve, type EstatePool } from '../../estate/index.ts';
import { boundAnswerOf, fleetOf, type Limit, otherShapeOf } from '../../limits/index.ts';
import { sumBy } from '../../math.ts';
import { ranked } from '../../rank.ts';
import { validateScenario, type Scenario, type VmGroup } from '../../scenario/index.ts';
import type { Exposure } from '../../security/index.ts';
import { horizonInputs, purchaseFindings, setupFindings, type PlanFinding } from '../../sizing/index.ts';
import { distinctPaths, leftOpen } from '../boundaries.ts';
import { choicesOf } from '../choices.ts';
import { withEdit } from '../edits.ts';
import type { IsolationChange } from '../isolate.ts';
import { limitOf, needOf } from '../need.ts';
import { mapWithProgress, type OnProgress } from '../progress.ts';
import { proposalOf, type Proposal } from '../proposal.ts';
import { lackingAtHorizon } from '../purchase/purchase.ts';
import { closingOf, isStillOpen, supportAfter, unmetIn, unsupportedIn, type Unmet } from './closing.ts';
import { stuckGroups } from './reshape.ts';
import { LEVER_IDS, bringsNewCpus, stepFinder, type JudgedStep, type LeverId } from './search.ts';
import { innermostFirst, settle } from './settle.ts';

export type OptionKind = 'close-boundaries' | 'add-hosts' | LeverId | 'combined';

/** Every pool's plan fits in its scenario. It reopens no required boundary, except among trusted groups, though new CPUs may leave one unconfirmed. */
export interface Option extends Proposal {
  kind: OptionKind;
  /** The settings that meet `planning.isolate`, and what stays unconfirmed or unsupported. */
  isolation: IsolationChange[];
  unconfirmed: Unmet[];
  steps: JudgedStep[];
  /** The hosts or nodes that the pools still lack after the steps, by pool id. */
  added: Map<string, number>;
  /** Hosts in its purchase beyond those, for the years planned for. */
  forGrowth: number;
  /** What stands in the way of that purchase. */
  obstacles: Obstacle[];
}

interface Obstacle {
  pool: EstatePool;
  obstacle: PlanFinding;
}

/** Why adding hosts does not make a pool fit. Without a limit, it and a pool that it is nested with outgrow each other. */
export interface Blocker {
  pool: EstatePool;
  limit: Limit | null;
  stuck: VmGroup[];
}

export interface Advice {
  /** Every pool fits, and every required boundary is closed. */
  fits: boolean;
  hasRequirement: boolean;
  /** Hosts that a plan which fits now lacks at the end of the years planned for. */
  growth: { hosts: number; years: number };
  options: Option[];
  /** Steps that would help, but reopen a required boundary. */
  ruledOut: JudgedStep[];
  blockers: (Blocker | Unmet | Obstacle)[];
  /** What the plan as it stands leaves open at the boundaries that the user has named or required. */
  leftOpen: (Exposure & { platform: PlatformId })[];
}

const KINDS = ['add-hosts', ...LEVER_IDS, 'combined'] as const;

/** A combination keeps to the CPUs in place: new ones are a decision of their own. */
const COMBINABLE = LEVER_IDS.filter((lever) => !bringsNewCpus(lever));
const MOST_COMBINED = 3;

const hardwareOf = (scenario: Scenario) => resolve(scenario).plan.pools.filter(isHardware);

const lackingLater = (scenario: Scenario) =>
  sumBy(hardwareOf(scenario), (pool) => lackingAtHorizon(scenario, pool) ?? 0);

/** A pool that fits now, and on no number of hosts at the end of the years planned for. */
function outgrown(scenario: Scenario, pool: EstatePool): PlanFinding[] {
  if (lackingAtHorizon(scenario, pool) !== null) return [];
  const inputs = horizonInputs(scenario, resolve(scenario).plan, pool);
  const { limitedBy: limit, bindsWithZoneOut: withZoneOut } = boundAnswerOf(inputs, fleetOf(inputs));
  return [
    {
      code: 'does-not-fit',
      severity: 'stop',
      limit,
      withZoneOut,
      onlyAfterYears: choicesOf(scenario).years,
      causes: [],
      otherShape: otherShapeOf(inputs, fleetOf(inputs)),
    },
  ];
}

const obstaclesIn = (scenario: Scenario, findingsOf: (pool: EstatePool) => PlanFinding[]): Obstacle[] =>
  resolve(scenario).plan.pools.flatMap((pool) => findingsOf(pool).map((obstacle) => ({ pool, obstacle })));

/** Of a scenario whose pools all fit. */
const obstaclesTo = (scenario: Scenario) =>
  obstaclesIn(scenario, (pool) => [
    ...outgrown(scenario, pool),
    ...(isHardware(pool) ? purchaseFindings(scenario, pool, lackingAtHorizon(scenario, pool) ?? 0) : []),
    ...setupFindings(pool),
  ]);

function optionFrom(
  start: Scenario,
  kind: OptionKind,
  changed: Scenario,
  steps: JudgedStep[],
  isolation: IsolationChange[],
): Option[] {
  const { scenario, added, fits } = settle(changed);
  // Reshaping can pass a bound of the file format, and an option must open again.
  if (!fits || !validateScenario(scenario, PLAN_RULES).ok) return [];
  const unmet = unmetIn(scenario);
  if (unmet.some(isStillOpen) || isolation.length + steps.length + added.size === 0) return [];
  const reopens = distinctPaths(steps.flatMap((step) => [...step.opens, ...(step.opensAmongTrusted ?? [])]));
  return [
    {
      kind: steps.length + added.size === 0 ? 'close-boundaries' : kind,
      isolation,
      unconfirmed: [...unmet, ...supportAfter(start, scenario)],
      steps,
      added,
      forGrowth: lackingLater(scenario),
      obstacles: obstaclesTo(scenario),
      ...proposalOf(start, scenario, reopens),
    },
  ];
}

const blockersOf = (settled: Scenario): Blocker[] =>
  resolve(settled).plan.pools.flatMap((pool) => {
    const { fits, extraHosts } = needOf(settled, pool.id);
    if (fits) return [];
    return {
      pool,
      limit: extraHosts === null ? limitOf(settled, pool.id) : null,
      stuck: stuckGroups(settled, pool.id),
    };
  });

/** How many required boundaries an option leaves unconfirmed, pool by pool. */
const doubtsOf = ({ unconfirmed }: Pick<Option, 'unconfirmed'>): number =>
  unconfirmed.filter(({ finding }) => finding.code === 'boundary-unconfirmed').length;

const editKeyOf = ({ edit }: JudgedStep) => JSON.stringify(edit);

/** Ways to make every pool's plan fit, with the required boundaries closed: one for each lever that helps anywhere, and one that combines them. */
export function advise(start: Scenario, onProgress?: OnProgress): Advice {
  const { plan } = resolve(start);
  const open = distinctPaths(
    plan.pools.flatMap((pool) => leftOpen(start, pool).map((path) => ({ ...path, platform: pool.platform }))),
  );
  const { years, isolate } = choicesOf(start);
  const hasRequirement = isolate.length > 0;
  if (unmetIn(start).length === 0 && plan.pools.every(({ id }) => needOf(start, id).fits))
    return {
      fits: true,
      hasRequirement,
      growth: { hosts: lackingLater(start), years },
      options: [],
      ruledOut: [],
      blockers: [
        ...unsupportedIn(start),
        ...obstaclesTo(start).filter(({ obstacle }) => obstacle.severity === 'stop'),
      ],
      leftOpen: open,
    };
  const worthwhile = stepFinder();
  const closing = closingOf(start, worthwhile);
  const order = innermostFirst(plan);
  const ruledOut: JudgedStep[] = [];

  function search(kind: (typeof KINDS)[number], onPoolDone: OnProgress): Option[] {
    let { scenario } = closing;
    const steps = [...closing.steps];
    function take(id: string, levers: LeverId[]): void {
      if (needOf(scenario, id).fits) return;
      const found = worthwhile(scenario, plannedPool(scenario, id), levers);
      const best = found.find((step) => step.forbidden.length === 0);
      if (levers.length === 1) ruledOut.push(...found.slice(0, best && found.indexOf(best)));
      if (!best) return;
      steps.push(best);
      scenario = withEdit(scenario, best.edit);
    }

    let ownSteps = 0;
    mapWithProgress(order, onPoolDone, (id) => {
      const before = steps.length;
      if (kind === 'combined') {
        for (let round = 0; round < MOST_COMBINED && steps.length === before + round; round++) {
          const used = steps.slice(before).map((step) => step.lever);
          take(
            id,
            COMBINABLE.filter((lever) => !used.includes(lever)),
          );
        }
      } else if (kind !== 'add-hosts') take(id, [kind]);
      ownSteps += steps.length - before;
      // A pool that no number of hosts would help needs some other step, whatever the option is about.
      if (needOf(scenario, id).extraHosts === null) take(id, LEVER_IDS);
    });
    const levers = unique(steps.map((step) => step.lever));
    const isItsOwn =
      kind === 'combined' ? levers.length > 1 && ownSteps > 0 : kind === 'add-hosts' || ownSteps > 0;
    // Where buying alone cannot work, the option is named for what made it work.
    return isItsOwn
      ? optionFrom(start, kind === 'add-hosts' ? (levers[0] ?? kind) : kind, scenario, steps, closing.changes)
      : [];
  }

  const found = KINDS.flatMap((kind, index) =>
    search(kind, (share) => onProgress?.((index + share) / KINDS.length)),
  );
  const distinct = uniqueBy(found, ({ steps }) => steps.map(editKeyOf).toSorted().join());
  // New CPUs must not put in doubt what the settings closed, unless there is no other way.
  const doubts = unmetIn(closing.scenario).length;
  const asSure = distinct.filter((option) => doubtsOf(option) <= doubts);
  return {
    fits: false,
    hasRequirement,
    growth: { hosts: 0, years },
    options: rankOptions(start, asSure.length > 0 ? asSure : distinct),
    ruledOut: uniqueBy(ruledOut, editKeyOf),
    blockers: [
      ...blockersOf(settle(closing.scenario).scenario),
      ...unmetIn(closing.scenario),
      ...unsupportedIn(closing.scenario),
      ...obstaclesIn(closing.scenario, setupFindings),
    ],
    leftOpen: open,
  };
}

function rankOptions(scenario: Scenario, options: Option[]): Option[] {
  const byCost = choicesOf(scenario).rankBy === 'cost';
  return ranked(options, ({ extraHosts, addedCost: cost, reopens, kind, unconfirmed }) => [
    doubtsOf({ unconfirmed }),
    ...(byCost ? [cost, extraHosts] : [extraHosts, cost]),
    reopens.length,
    KINDS.findIndex((each) => each === kind),
  ]);
}
