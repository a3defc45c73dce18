import { WORKLOADS, hasVulnerabilityData } from '../catalog/index.ts';
import { flatMap, required, unique, uniqueBy } from '../collections.ts';
import { ownPeakOf } from '../demand/index.ts';
import {
  capacityOf,
  capacityTaken,
  chosenMitigations,
  countOf,
  hasEffect,
  hasSmt,
  type HostModel,
  type PoolInputs,
} from '../host/index.ts';
import {
  RESOURCE_RULES,
  cpuBudget,
  isNarrowEnough,
  schedulableCpus,
  takesEveryWidth,
  type Fleet,
} from '../limits/index.ts';
import { SLACK } from '../math.ts';
import type { SideFigures } from './types.ts';
import type { Warning } from './warning-types.ts';

type Rule = (inputs: PoolInputs, fleet: Fleet, figures: SideFigures) => Warning[];

const policyHasNoEffect: Rule = ({ htPolicy: asked }, fleet) =>
  fleet
    .filter(({ host }) => asked !== 'shared' && (!hasSmt(host.cpu) || host.policy !== asked))
    .map(({ host: { cpu, policy } }) => ({
      code: 'policy-has-no-effect',
      cpu: cpu.name,
      asked,
      runs: hasSmt(cpu) ? policy : null,
    }));

const vmTooWide: Rule = ({ vms, platform }, fleet) =>
  flatMap(fleet.every(({ host }) => takesEveryWidth(host)) ? [] : vms, (group): Warning[] => {
    const tooSmall = fleet.filter(({ host }) => group.count > 0 && !isNarrowEnough(host, group));
    return tooSmall.slice(0, 1).map(({ host }) => ({
      code: 'vm-too-wide',
      group: group.name,
      vcpus: group.vcpus,
      offeredCpus: platform.schedulesByRequests ? schedulableCpus(host) : host.logicalCpus,
      onlyOnCpu: tooSmall.length < fleet.length ? host.cpu.name : null,
    }));
  });

const vmTooLarge: Rule = ({ vms }, fleet) => {
  const mostGiB = Math.max(...fleet.map(({ host }) => RESOURCE_RULES.memory.offered(host)));
  return vms
    .filter(({ count, memoryGiB }) => count > 0 && mostGiB < memoryGiB)
    .map(({ name, memoryGiB }) => ({ code: 'vm-too-large', group: name, memoryGiB }));
};

function isTooBusyFor(host: HostModel, guestIndex: number, busy: number): boolean {
  const taken = capacityTaken(host, capacityOf(host, 1), required(host.mix.shares[guestIndex], 'guest'));
  return busy * taken > Math.max(0, cpuBudget(host, 1)) + SLACK;
}

const vmTooBusy: Rule = ({ limits }, fleet, { hostsByLimit }) =>
  (hostsByLimit.cpu === null ? (fleet[0]?.host.guests ?? []) : []).flatMap(({ group }, index) => {
    const isTooBusyAt = (busy: number) => fleet.every(({ host }) => isTooBusyFor(host, index, busy));
    return isTooBusyAt(ownPeakOf(group))
      ? {
          code: 'vm-too-busy',
          group: group.name,
          limitPct: limits.utilizationPct,
          inOwnBusyHours: !isTooBusyAt(1),
        }
      : [];
  });

const mitigationHasNoEffect: Rule = (inputs, fleet) => {
  const mitigations = chosenMitigations(inputs).filter(
    (id) => !fleet.some(({ host }) => hasEffect(inputs, id, host.cpu.generation)),
  );
  return mitigations.length > 0 ? [{ code: 'mitigation-has-no-effect', mitigations }] : [];
};

const unknownCpu: Rule = (_, fleet) =>
  fleet
    .filter(({ host }) => !hasVulnerabilityData(host.cpu.generation))
    .map(({ host }) => ({ code: 'unknown-cpu', generation: host.cpu.generation }));

const noHostLeft: Rule = ({ spareHosts }, fleet) =>
  spareHosts >= countOf(fleet) && countOf(fleet) > 0 ? [{ code: 'no-host-left', spares: spareHosts }] : [];

const demandUnserved: Rule = ({ inherited }, _, figures) => {
  const { askedCores: asked, deliveredCores: delivered, utilizationPct: usedPct } = figures;
  if (usedPct === null || delivered >= asked * 0.995) return [];
  const isHeldBelow = inherited !== null && delivered >= inherited.mostWork * (1 - SLACK);
  const cause = isHeldBelow ? 'pool-below' : usedPct > 100 ? 'saturated' : 'single-thread';
  return [{ code: 'demand-unserved', unservedPct: 100 * (1 - delivered / asked), cause }];
};

const counterAlarm: Rule = ({ platform }, _, { counterPct: reading }) => {
  const { alarmPct } = platform.counter;
  return alarmPct !== undefined && reading !== null && reading >= alarmPct
    ? [{ code: 'counter-alarm', counterPct: reading, alarmPct }]
    : [];
};

const podsPending: Rule = (_, __, { pods }) =>
  pods && pods.pending > 0 ? [{ code: 'pods-pending', pods: pods.pending }] : [];

const spansNuma: Rule = (_, fleet) =>
  unique(
    flatMap(fleet, ({ host }) => host.guests.filter((guest) => guest.spansNodes).map(({ group }) => group)),
  ).map(({ name }) => ({ code: 'vm-spans-numa', group: name }));

const inheritedLoss: Rule = ({ inherited }) =>
  inherited && inherited.speed < 0.995
    ? [{ code: 'inherited-loss', lossPct: 100 * (1 - inherited.speed) }]
    : [];

/** Workloads that stay paired for less than this share of the time block often. */
const OFTEN_BLOCKING = 0.5;

const coreSchedulingUncertain: Rule = ({ platform, vms }, fleet) =>
  platform.system === 'linux' &&
  fleet.some(({ host }) => host.policy === 'same-vm') &&
  vms.some(({ count, workload }) => count > 0 && WORKLOADS[workload].traits.pairing < OFTEN_BLOCKING)
    ? [{ code: 'core-scheduling-uncertain' }]
    : [];

/** The gravest first. */
const RULES = [
  noHostLeft,
  vmTooWide,
  vmTooLarge,
  vmTooBusy,
  policyHasNoEffect,
  podsPending,
  demandUnserved,
  inheritedLoss,
  coreSchedulingUncertain,
  unknownCpu,
  mitigationHasNoEffect,
  spansNuma,
  counterAlarm,
];

/** Host groups of one kind would each raise the same warning. */
export const warningsOf = (inputs: PoolInputs, fleet: Fleet, figures: SideFigures): Warning[] =>
  uniqueBy(
    flatMap(RULES, (rule) => rule(inputs, fleet, figures)),
    (warning) => JSON.stringify(warning),
  );
