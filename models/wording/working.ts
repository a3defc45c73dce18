import { SCHEDULERS } from '../catalog/index.ts';
import {
  capacityOf,
  countOf,
  guestDemand,
  perMeanVm,
  readyPctOf,
  type Guest,
  type HostModel,
  type PoolInputs,
} from '../host/index.ts';
import {
  LIMITS,
  capacityCores,
  demandCores,
  fleetOf,
  ownLoadOf,
  readyPct,
  resized,
  runningOf,
  unevenLoad,
  type Running,
} from '../limits/index.ts';
import { SLACK, sumBy } from '../math.ts';
import type { Pool, Scenario, SideName } from '../scenario/index.ts';
import { inputsOf, type Side } from '../sizing/index.ts';
import { capitalized, counted, fixed, likelyText, list, pct, rounded } from './format.ts';
import { storageSteps } from './storage.ts';
import { hostShape, limitName, mitigationName } from './words.ts';

export interface WorkingStep {
  title: string;
  lines: { label: string; sum: string; result: string; isDetail?: true }[];
}
type Line = WorkingStep['lines'][number];

const cores = (value: number) => `${fixed(value, 1)} cores`;
const added = (share: number) => `+${fixed(100 * share, 1)}%`;

function guestLines(host: HostModel, guest: Guest, side: Side): Line[] {
  const { group, costs, inflation, demand, reference, speedRatio } = guest;
  const { load, inherited, controllerVm } = host.inputs;
  const factors = [
    `${fixed(group.count)} × ${rounded(group.vcpus)} vCPU × ${rounded(group.utilizationPct)}%`,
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

function demandStep(inputs: PoolInputs, running: Running, side: Side): WorkingStep {
  const { host: hostWord } = inputs.platform.words;
  const lines = running.flatMap(({ host, count, vms }): Line[] => [
    ...host.guests.flatMap((guest) => guestLines(host, guest, side)),
    ...(running.length > 1
      ? [
          {
            label: `On ${hostShape(host.group)}`,
            sum: `these ${hostWord}s carry ${vms > SLACK ? pct((100 * count * vms) / Math.max(1, host.vmCount)) : 'none'} of the load above`,
            result: cores(count * guestDemand(host, vms)),
          },
        ]
      : []),
    {
      label: `Kept by the ${hostWord}s`,
      sum: `${fixed(count)} × (${rounded(100 * inputs.overhead)}% of ${host.cores} cores${keptBeside(host)})`,
      result: cores(count * host.reservedCores),
    },
  ]);
  return {
    title: 'Demand',
    lines: [...lines, { label: 'Demand', sum: '', result: cores(demandCores(running)) }],
  };
}

function capacityStep(inputs: PoolInputs, running: Running, side: Side): WorkingStep {
  const lines = running.map(({ host, count, vms }): Line => {
    const capacity = capacityOf(host, vms);
    const stalls = capacity.cores / capacity.beforeStalls;
    const smt = `${fixed(capacity.beforeStalls / host.cores, 3)} under ${inputs.platform.policyNames[host.policy]}`;
    return {
      label: hostShape(host.group),
      sum: `${fixed(count)} × ${host.cores} cores × ${smt}${stalls < 0.9995 ? ` × ${fixed(stalls, 3)} for co-stop and stalls` : ''}`,
      result: cores(count * capacity.cores),
    };
  });
  const utilization = `${cores(demandCores(running))} ÷ ${cores(capacityCores(running))}`;
  return {
    title: `Capacity, with ${counted(inputs.spareHosts, 'spare')} out`,
    lines: [...lines, { label: 'Utilization', sum: utilization, result: pct(side.utilizationPct) }],
  };
}

const HIGHEST_MEASURED_READY_PCT = 2.1;

function readyStep({ coefficients, platform }: PoolInputs, running: Running, side: Side): WorkingStep {
  const lines = running
    .filter(({ vms }) => vms > SLACK)
    .map(ownLoadOf)
    .map((batch): Line => {
      const { host } = batch;
      const { fullest, step } = unevenLoad(batch);
      const bound =
        step > 0 && host.guests.length > 1
          ? `, which counts only as far as its large ${platform.words.vm}s would wait alone`
          : '';
      const vcpus = (fullest * perMeanVm(host, (guest) => guest.width)) / host.group.sockets;
      return {
        label: `Fullest ${platform.words.host}, ${rounded(fullest)} ${platform.words.vm}${fullest === 1 ? '' : 's'} of the mix`,
        sum: `${running.length > 1 ? `${hostShape(host.group)}: ` : ''}${rounded(vcpus)} vCPUs queue for the ${host.cpu.cores} cores of each NUMA node${bound}`,
        result: pct(readyPctOf(host, fullest)),
      };
    });
  const method = `load varies by ${rounded(coefficients.value('load.variationPct'))}%; per-core queues wait ${rounded(coefficients.value('ready.perCoreQueues'))}× as long; wake-ups add up to ${rounded(coefficients.value(SCHEDULERS[platform.system].wakeWait))}%`;
  const beyond =
    (side.readyPct ?? 0) > HIGHEST_MEASURED_READY_PCT ? '. No real cluster was measured above about 2%' : '';
  return {
    title: capitalized(limitName('ready', side.platform)),
    lines: [...lines, { label: 'Mean per vCPU', sum: method + beyond, result: pct(side.readyPct) }],
  };
}

function limitsStep({ limits, platform, spareHosts, hosts, zoneLoss }: PoolInputs, side: Side): WorkingStep {
  const { host, vm } = platform.words;
  const ratios = [
    limits.vcpuPerCore && `${limits.vcpuPerCore} per core`,
    limits.vcpuPerThread && `${limits.vcpuPerThread} per thread`,
    platform.maxVcpusPerHost && `${platform.maxVcpusPerHost} per ${host}`,
  ];
  const rules = {
    cpu: `at most ${limits.utilizationPct}% utilization`,
    ready: `at most ${limits.readyPct}% on the fullest ${host}`,
    memory: `at most ${limits.memoryPct}% configured`,
    allocation: platform.schedulesByRequests
      ? 'requests within what is allocatable'
      : `at most ${ratios.filter(Boolean).join(' and ')}`,
    'vm-width': `every ${vm} within a ${host}’s logical CPUs`,
    'vm-count': `at most ${limits.vmsPerHost}`,
    placement: 'within all of these at once',
    storage: 'room for the data and its protection',
    'min-hosts': `at least ${limits.minHosts}`,
  };
  const anyLimitNeeds = side.hostsByLimit['vm-width'] ?? spareHosts + 1;
  const matters = (limit: (typeof LIMITS)[number]) =>
    ['cpu', 'ready', 'memory', side.limitedBy].includes(limit) ||
    (limit !== 'placement' && side.hostsByLimit[limit] !== anyLimitNeeds);
  const hostCount = (count: number | null) => (count === null ? 'never met' : counted(count, host));
  return {
    title: `${capitalized(host)}s that each limit needs, spares included`,
    lines: [
      ...LIMITS.filter(matters).map((limit) => ({
        label: capitalized(limitName(limit, side.platform)),
        sum: rules[limit],
        result: hostCount(side.hostsByLimit[limit]),
      })),
      ...(zoneLoss
        ? [
            {
              label: 'Zones',
              sum: `each limit also holds with one of ${zoneLoss.zones} out, for ${pct(100 * zoneLoss.vmShare)} of the ${vm}s; ${host}s are bought evenly`,
              result: '',
            },
          ]
        : []),
      {
        label: 'Needed',
        sum: [`${fixed(countOf(hosts))} in place`, likelyText(side.likely.hostsNeeded) ?? []]
          .flat()
          .join('; '),
        result: hostCount(side.hostsNeeded),
      },
    ],
  };
}

function abridgedStep({ title, lines }: WorkingStep, most: number): WorkingStep {
  if (lines.length <= most) return { title, lines };
  const rest = {
    label: counted(lines.length - most + 1, 'more line'),
    sum: 'corewise size --explain lists them all',
    result: '',
  };
  return { title, lines: [...lines.slice(0, most - 2), rest, ...lines.slice(-1)] };
}

/** How one side's figures come about, in the user's own numbers. A plan without a host to run on is shown on those that it needs. */
export function workingOf(
  scenario: Scenario,
  pool: Pool,
  sideName: SideName,
  side: Side,
  mostLines = Infinity,
): WorkingStep[] {
  const inputs = inputsOf(scenario, pool, sideName);
  const entered = runningOf(inputs);
  const hostsToBuy = entered.length === 0 && sideName === 'plan' && side.hostsNeeded;
  const running = hostsToBuy ? runningOf(inputs, resized(fleetOf(inputs), hostsToBuy)) : entered;
  const whileRunning = running.length > 0 ? [demandStep, capacityStep, readyStep] : [];
  const figures =
    hostsToBuy && running.length > 0
      ? {
          ...side,
          utilizationPct: (100 * demandCores(running)) / capacityCores(running),
          readyPct: readyPct(running),
        }
      : side;
  return [
    ...whileRunning.map((step) => step(inputs, running, figures)),
    ...storageSteps(inputs),
    limitsStep(inputs, side),
  ].map((step) => abridgedStep(step, mostLines));
}
