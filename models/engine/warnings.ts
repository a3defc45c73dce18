import { GENERATIONS, hasVulnerabilityData } from '../catalog/generations.ts';
import { MITIGATIONS } from '../catalog/mitigations.ts';
import { WORKLOADS } from '../catalog/workloads.ts';
import { required, unique } from '../collections.ts';
import { counted, list, pct } from '../explain/format.ts';
import { SLACK } from '../math.ts';
import { capacityOf, capacityTaken } from './capacity.ts';
import { cpuBudget, type Fleet } from './fleet.ts';
import type { Host } from './host.ts';
import { chosenMitigations, hasEffect } from './mitigation-cost.ts';
import { hasSmt } from './policy.ts';
import { isNarrowEnough, schedulableCpus } from './room.ts';
import { countOf, type Setup } from './setup.ts';
import type { SideFigures } from './types.ts';

export interface Warning {
  code: string;
  message: string;
}

type Rule = (setup: Setup, fleet: Fleet, figures: SideFigures) => string[];

const policyHasNoEffect: Rule = ({ htPolicy, platform }, fleet) =>
  fleet.flatMap(({ host: { cpu, policy } }) => {
    const name = platform.policyNames[htPolicy];
    if (htPolicy === 'shared') return [];
    if (!hasSmt(cpu)) return `${name} changes nothing on ${cpu.name}, which has one thread per core.`;
    if (policy === htPolicy) return [];
    const instead =
      policy === 'shared'
        ? 'It costs nothing and isolates nothing, unless SCAv2 is forced.'
        : `Forcing runs ${platform.policyNames[policy]} instead.`;
    return `${name} stays dormant on ${cpu.name}, which is free of L1TF. ${instead}`;
  });

const vmTooWide: Rule = ({ vms, platform }, fleet) =>
  vms.flatMap((group) => {
    const tooSmall = fleet.filter(({ host }) => group.count > 0 && !isNarrowEnough(host, group));
    const host = tooSmall[0]?.host;
    if (!host) return [];
    const where =
      tooSmall.length < fleet.length
        ? `a ${platform.words.host} with ${host.cpu.name}`
        : `a ${platform.words.host}`;
    return platform.schedulesByRequests
      ? `${group.name} requests more than the ${Math.round(1000 * schedulableCpus(host))} millicores allocatable on ${where}, so it cannot be scheduled there.`
      : `${group.name} has ${group.vcpus} vCPUs, but ${where} offers ${host.logicalCpus} logical CPUs under this policy, so it cannot run there.`;
  });

const vmTooLarge: Rule = ({ vms, platform }, fleet) =>
  vms
    .filter((group) => group.count > 0 && fleet.every(({ host }) => host.room.memory < group.memoryGiB))
    .map(
      (group) =>
        `${group.name} needs ${group.memoryGiB} GiB, more than any ${platform.words.host} has within the memory limit.`,
    );

function isTooBusyFor(host: Host, guestIndex: number): boolean {
  const taken = capacityTaken(host, capacityOf(host, 1), required(host.mix.shares[guestIndex], 'guest'));
  return taken > Math.max(0, cpuBudget(host, 1)) + SLACK;
}

const vmTooBusy: Rule = ({ limits, platform: { words } }, fleet, { hostsByLimit }) =>
  (hostsByLimit.cpu === null ? (fleet[0]?.host.guests ?? []) : [])
    .filter((_, index) => fleet.every(({ host }) => isTooBusyFor(host, index)))
    .map(
      ({ group }) =>
        `One ${words.vm} of ${group.name} asks for more CPU than any ${words.host} has within the ${limits.utilizationPct}% limit.`,
    );

const mitigationHasNoEffect: Rule = (setup, fleet) => {
  const idle = chosenMitigations(setup).filter(
    (id) => !fleet.some(({ host }) => hasEffect(setup, id, host.cpu.generation)),
  );
  const names = list(unique(idle.map((id) => MITIGATIONS[id].name)));
  return idle.length > 0 ? [`No cost and no effect on this platform, CPU and microcode: ${names}.`] : [];
};

const unknownCpu: Rule = (_, fleet) =>
  fleet.flatMap(({ host: { cpu } }) =>
    !hasVulnerabilityData(cpu.generation)
      ? `There is no vulnerability data for ${cpu.generation === 'unknown' ? 'an unknown CPU generation' : GENERATIONS[cpu.generation].name}: every setting is taken to act, and every exposure is unconfirmed.`
      : [],
  );

const noHostLeft: Rule = ({ spareHosts, platform }, fleet) =>
  spareHosts >= countOf(fleet)
    ? [`With ${counted(spareHosts, 'spare')} out, no ${platform.words.host} is left.`]
    : [];

const demandUnserved: Rule = (_, __, { askedCores, deliveredCores, utilizationPct }) => {
  if (utilizationPct === null || deliveredCores >= askedCores * 0.995) return [];
  const cause =
    utilizationPct > 100
      ? 'The hosts are saturated'
      : 'Some vCPUs ask for more than one thread gives, which more hosts may not cure';
  return [`${cause}: ${pct(100 * (1 - deliveredCores / askedCores))} of the work is not done.`];
};

const counterAlarm: Rule = ({ platform: { counter } }, _, { counterPct }) =>
  counter.alarmPct !== undefined && counterPct !== null && counterPct >= counter.alarmPct
    ? [
        `${counter.name} would read ${pct(counterPct)} with the spares out, above its ${counter.alarmPct}% alarm.`,
      ]
    : [];

const podsPending: Rule = (_, __, { pods }) =>
  pods && pods.pending > 0
    ? [`${counted(pods.pending, 'pod')} would be left pending with the spares out.`]
    : [];

const spansNuma: Rule = (_, fleet) =>
  fleet.flatMap(({ host }) =>
    host.guests
      .filter((guest) => guest.spansNodes)
      .map(
        ({ group }) =>
          `${group.name} spans NUMA nodes, so it gains less from Hyper-Threading and loses less without it.`,
      ),
  );

const inheritedLoss: Rule = ({ inherited }) =>
  inherited && inherited.speed < 0.995
    ? [
        `The pool below slows a busy node by ${pct(100 * (1 - inherited.speed))}, which is added to the demand here.`,
      ]
    : [];

/** Workloads that stay paired for less than this share of the time block often. */
const OFTEN_BLOCKING = 0.5;

const coreSchedulingUncertain: Rule = ({ platform, vms }, fleet) =>
  platform.system === 'linux' &&
  fleet.some(({ host }) => host.policy === 'same-vm') &&
  vms.some(({ count, workload }) => count > 0 && WORKLOADS[workload].traits.pairing < OFTEN_BLOCKING)
    ? [
        'Test first: for work that blocks often, early Linux core scheduling was sometimes slower than SMT off.',
      ]
    : [];

const RULES: Record<string, Rule> = {
  'no-host-left': noHostLeft,
  'vm-too-wide': vmTooWide,
  'vm-too-large': vmTooLarge,
  'vm-too-busy': vmTooBusy,
  'policy-has-no-effect': policyHasNoEffect,
  'pods-pending': podsPending,
  'demand-unserved': demandUnserved,
  'inherited-loss': inheritedLoss,
  'core-scheduling-uncertain': coreSchedulingUncertain,
  'unknown-cpu': unknownCpu,
  'mitigation-has-no-effect': mitigationHasNoEffect,
  'vm-spans-numa': spansNuma,
  'counter-alarm': counterAlarm,
};

export const warningsOf = (setup: Setup, fleet: Fleet, figures: SideFigures): Warning[] =>
  Object.entries(RULES).flatMap(([code, rule]) =>
    unique(rule(setup, fleet, figures)).map((message) => ({ code, message })),
  );
