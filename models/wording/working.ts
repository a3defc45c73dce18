import { SCHEDULERS } from '../catalog/index.ts';
import { capacityOf, countOf, perMeanVm, readyPctOf, type PoolInputs } from '../host/index.ts';
import {
  LIMITS,
  capacityCores,
  demandCores,
  fleetOf,
  largeGuestsOn,
  ownLoadOf,
  readyPct,
  resized,
  runningOf,
  unevenLoad,
  utilizationPct,
  type Running,
} from '../limits/index.ts';
import { SLACK } from '../math.ts';
import type { Pool, Scenario, SideName } from '../scenario/index.ts';
import { inputsOf, type Side } from '../sizing/index.ts';
import { capitalized, counted, fixed, likelyText, pct, rounded } from './format.ts';
import { storageSteps } from './storage.ts';
import { hostShape, limitName } from './words.ts';
import { demandStep } from './working-demand.ts';
import { cores, meanNumber, type Line, type WorkingStep } from './working-lines.ts';

const amountOf = (value: number, noun: string) =>
  `${meanNumber(value)} ${noun}${meanNumber(value) === '1' ? '' : 's'}`;

function capacityStep(inputs: PoolInputs, running: Running, side: Side): WorkingStep {
  const lines = running.map((batch): Line => {
    const { host, count, vms } = batch;
    const own = running.length > 1 ? `, ${pct(utilizationPct([batch]))} used` : '';
    const capacity = capacityOf(host, vms);
    const stalls = capacity.cores / capacity.beforeStalls;
    const smt = `${fixed(capacity.beforeStalls / host.cores, 3)} under ${inputs.platform.policyNames[host.policy]}`;
    return {
      label: hostShape(host.group),
      sum: `${fixed(count)} × ${host.cores} cores × ${smt}${stalls < 0.9995 ? ` × ${fixed(stalls, 3)} for co-stop and stalls` : ''}${own}`,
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
        label: `Fullest ${platform.words.host}, ${amountOf(fullest, platform.words.vm)} of the mix`,
        sum: `${running.length > 1 ? `${hostShape(host.group)}: ` : ''}${amountOf(vcpus, 'vCPU')} on the ${host.cpu.cores} cores of each NUMA node${bound}`,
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

/** Why CPU can ask for more hosts than the pool's utilization suggests. */
function placesClause(inputs: PoolInputs): string {
  const [fleet, { vm, host }] = [fleetOf(inputs), inputs.platform.words];
  return largeGuestsOn(fleet).length > 0
    ? `, and room on one ${host} for each large ${vm}${inputs.history ? ', also in its own busy hours' : ''}`
    : '';
}

function limitsStep(inputs: PoolInputs, side: Side): WorkingStep {
  const { limits, platform, spareHosts, hosts, zoneLoss } = inputs;
  const { host, vm } = platform.words;
  const ratios = [
    limits.vcpuPerCore && `${limits.vcpuPerCore} per core`,
    limits.vcpuPerThread && `${limits.vcpuPerThread} per thread`,
    platform.maxVcpusPerHost && `${platform.maxVcpusPerHost} per ${host}`,
  ];
  const rules = {
    cpu: `at most ${limits.utilizationPct}% utilization${placesClause(inputs)}`,
    ready: `at most ${limits.readyPct}% on the fullest ${host}${inputs.history ? ', also in the hours when vCPUs wait most' : ''}`,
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
  const figures =
    hostsToBuy && running.length > 0
      ? {
          ...side,
          utilizationPct: (100 * demandCores(running)) / capacityCores(running),
          readyPct: readyPct(running),
        }
      : side;
  return [
    ...(running.length > 0
      ? [
          demandStep(running, figures),
          capacityStep(inputs, running, figures),
          readyStep(inputs, running, figures),
        ]
      : []),
    ...storageSteps(inputs),
    limitsStep(inputs, side),
  ].map((step) => abridgedStep(step, mostLines));
}
