/** The first step of the working: what the VMs ask of each kind of host. */
import { groupBy } from '../collections.ts';
import { ownPeakOf } from '../demand/index.ts';
import { guestDemand, type Guest, type HostModel } from '../host/index.ts';
import { demandCores, largestSmallOn, ownLoadOf, type Running } from '../limits/index.ts';
import { SLACK, sumBy } from '../math.ts';
import type { Side } from '../sizing/index.ts';
import { fixed, list, pct, rounded } from './format.ts';
import { hostShape, mitigationName } from './words.ts';
import { cores, meanNumber, type Line, type WorkingStep } from './working-lines.ts';

/** Other hours whose demand differs by less than this share are not worth a line. */
const NOTABLE_SHIFT = 0.02;

const added = (share: number) => `+${fixed(100 * share, 1)}%`;

function guestLines(host: HostModel, guest: Guest, side: Side): Line[] {
  const { group, costs, inflation, demand, reference, speedRatio } = guest;
  const { load, inherited, controllerVm } = host.inputs;
  const factors = [
    `${fixed(group.count)} × ${rounded(group.vcpus)} vCPU × ${rounded(group.utilizationPct < SLACK ? 0 : group.utilizationPct)}%`,
    load !== 1 && `${rounded(load)} load`,
    speedRatio !== 1 && `${rounded(speedRatio)} for core speed against ${reference.name}`,
    inflation !== 1 && `${fixed(inflation, 3)} for overheads`,
  ].filter((factor) => typeof factor === 'string');
  const details: Line[] = costs.map(({ id, share, events }) => {
    const counts =
      events &&
      `${rounded(events.rate)} ${events.per === 'vm-exit' ? 'VM exits' : 'kernel entries'} per million cycles × ${rounded(events.cycles)} cycles`;
    const hasFlatPart = events && share > (events.rate * events.cycles) / 1e6 + 1e-9;
    return {
      label: mitigationName(id, side.platform),
      sum: (counts ?? '') + (hasFlatPart ? ' + store-bypass disable' : ''),
      result: added(share),
      isDetail: true,
    };
  });
  const speed = inherited?.speed ?? 1;
  if (controllerVm) {
    const share = inflation * speed - 1 - sumBy(costs, (cost) => cost.share);
    details.push({
      label: 'Controller VM',
      sum: 'serving this group’s storage I/O',
      result: added(share),
      isDetail: true,
    });
  }
  if (speed < 1)
    details.push({
      label: 'Pool below',
      sum: `nodes run at ${pct(100 * speed)}`,
      result: added(1 / speed - 1),
      isDetail: true,
    });
  const ownPeak = ownPeakOf(group);
  const ownDemand = demand * load * ownPeak;
  if (ownPeak > 1 + NOTABLE_SHIFT && ownDemand > largestSmallOn(host))
    details.push({
      label: 'In its own busy hours',
      sum: `${rounded(group.utilizationPct * ownPeak)}%, at which each needs room on one ${host.inputs.platform.words.host}`,
      result: `${cores(ownDemand)} each`,
      isDetail: true,
    });
  return [
    { label: group.name, sum: factors.join(' × '), result: cores(group.count * demand * load) },
    ...details,
  ];
}

function keptBeside({
  inputs: { overhead, controllerVm, platform, storage },
  reservedCores: kept,
  cores: all,
}: HostModel) {
  const users = [
    controllerVm && 'the idle controller VM',
    platform.hostReserve && 'the platform’s services',
    storage && !controllerVm && storage.scheme.name,
  ].filter((user) => typeof user === 'string');
  return kept > overhead * all + 1e-9 ? ` + ${rounded(kept - overhead * all)} for ${list(users)}` : '';
}

const MOST_GROUPS_NAMED = 4;

/** What the hosts of one group carry, in a pool of several. */
function shareLine(batch: Running[number]): Line {
  const { host, count, vms, byGuest } = batch;
  const { host: hostWord, vm } = host.inputs.platform.words;
  const placed = byGuest ? ownLoadOf(batch).host.guests.filter(({ demand }) => demand > 0) : [];
  const named = placed.map(({ group }) => `${meanNumber(count * group.count)} of ${group.name}`);
  const share = `these ${hostWord}s carry ${pct((100 * count * vms) / Math.max(1, host.vmCount))} of the load above`;
  return {
    label: `On ${hostShape(host.group)}`,
    sum:
      vms <= SLACK
        ? `nothing: the ${vm}s do not fit there, or would load them more than any other ${hostWord}`
        : share + (named.length > 0 && named.length <= MOST_GROUPS_NAMED ? `: ${list(named)}` : ''),
    result: cores(count * guestDemand(host, vms)),
  };
}

function keptLine({ host, count }: Running[number]): Line {
  const { overhead, platform } = host.inputs;
  return {
    label: `Kept by the ${platform.words.host}s`,
    sum: `${fixed(count)} × (${rounded(100 * overhead)}% of ${host.cores} cores${keptBeside(host)})`,
    result: cores(count * host.reservedCores),
  };
}

/** Why the groups' figures are not those of the hours in which they ask for most together. */
function costlyHoursLines(host: HostModel | undefined): Line[] {
  const history = host?.inputs.history;
  if (!history) return [];
  const shifted = sumBy(host.guests, ({ group: { history: id = '', level, count }, demand }) =>
    level ? count * demand * Math.abs(1 - (history.levels.get(id)?.level ?? level) / level) : 0,
  );
  if (shifted <= NOTABLE_SHIFT * host.vmCount * host.mix.demand) return [];
  return [
    {
      label: 'Hours sized',
      sum: `busiest and costliest mixed: work and utilization are at percentile ${history.percentile}`,
      result: '',
    },
  ];
}

export function demandStep(running: Running, side: Side): WorkingStep {
  // The VMs ask the same of all hosts with the same processors.
  const lines = [...groupBy(running, ({ host }) => host.mix).values()].flatMap((batches) => {
    const loaded = batches.find(({ vms }) => vms > SLACK)?.host;
    return [
      ...(loaded?.guests.flatMap((guest) => guestLines(loaded, guest, side)) ?? []),
      ...batches.flatMap((batch) =>
        running.length > 1 && batch.host.vmCount > 0
          ? [shareLine(batch), keptLine(batch)]
          : [keptLine(batch)],
      ),
    ];
  });
  return {
    title: 'Demand',
    lines: [
      ...costlyHoursLines(running[0]?.host),
      ...lines,
      { label: 'Demand', sum: '', result: cores(demandCores(running)) },
    ],
  };
}
