import { GENERATIONS, MITIGATIONS, PLATFORMS, type Platform } from '../catalog/index.ts';
import { unique } from '../collections.ts';
import type { Side, Warning, WarningCode } from '../sizing/index.ts';
import { notAppliedText } from './calibration-notes.ts';
import { counted, list, pct } from './format.ts';

export function warningText(warning: Warning, platform: Platform): string {
  const { host, vm } = platform.words;
  switch (warning.code) {
    case 'no-host-left':
      return `With ${counted(warning.spares, 'spare')} out, no ${host} is left.`;
    case 'vm-too-wide': {
      const where = warning.onlyOnCpu === null ? `a ${host}` : `a ${host} with ${warning.onlyOnCpu}`;
      return platform.schedulesByRequests
        ? `${warning.group} requests more than the ${Math.round(1000 * warning.offeredCpus)} millicores allocatable on ${where}, so it cannot be scheduled there.`
        : `${warning.group} has ${warning.vcpus} vCPUs, but ${where} offers ${warning.offeredCpus} logical CPUs under this policy, so it cannot run there.`;
    }
    case 'vm-too-large':
      return `${warning.group} needs ${warning.memoryGiB} GiB, more than any ${host} has within the memory limit.`;
    case 'vm-too-busy':
      return `${warning.inOwnBusyHours ? 'In its own busy hours, one' : 'One'} ${vm} of ${warning.group} asks for more CPU than any ${host} has within the ${warning.limitPct}% limit.`;
    case 'policy-has-no-effect': {
      const name = platform.policyNames[warning.asked];
      if (warning.runs === null)
        return `${name} changes nothing on ${warning.cpu}, which has one thread per core.`;
      if (platform.lacksCoreScheduler)
        return `${platform.name} has no core scheduling, so any two vCPUs still share a core.`;
      const instead =
        warning.runs === 'shared'
          ? `It costs nothing and isolates nothing, unless ${platform.policyNames['same-vm']} is forced.`
          : `Forcing runs ${platform.policyNames[warning.runs]} instead.`;
      return `${name} stays dormant on ${warning.cpu}, which is free of L1TF. ${instead}`;
    }
    case 'pods-pending':
      return `${counted(warning.pods, 'pod')} would be left pending with the spares out.`;
    case 'demand-unserved': {
      const cause = {
        saturated: 'The hosts are saturated',
        'single-thread': 'Some vCPUs ask for more than one thread gives, which more hosts may not cure',
        'pool-below': 'The pool below cannot serve these nodes',
      }[warning.cause];
      return `${cause}: ${pct(warning.unservedPct)} of the work is not done.`;
    }
    case 'inherited-loss':
      return `The pool below slows a busy node by ${pct(warning.lossPct)}, which is added to the demand here.`;
    case 'core-scheduling-uncertain':
      return 'Test first: for work that blocks often, early Linux core scheduling was sometimes slower than SMT off.';
    case 'unknown-cpu':
      return `There is no vulnerability data for ${warning.generation === 'unknown' ? 'an unknown CPU generation' : GENERATIONS[warning.generation].name}: every setting is taken to act, and every exposure is unconfirmed.`;
    case 'mitigation-has-no-effect':
      return `No cost and no effect on this platform, CPU and microcode: ${list(unique(warning.mitigations.map((id) => MITIGATIONS[id].name)))}.`;
    case 'vm-spans-numa':
      return `${warning.group} spans NUMA nodes, so it gains less from Hyper-Threading and loses less without it.`;
    case 'counter-alarm':
      return `${platform.counter.name} would read ${pct(warning.counterPct)} with the spares out, above its ${warning.alarmPct}% alarm.`;
    case 'calibration-not-reached':
      return notAppliedText(warning);
  }
}

export const wordedWarnings = ({ warnings, platform }: Side): { code: WarningCode; message: string }[] =>
  warnings.map((warning) => ({ code: warning.code, message: warningText(warning, PLATFORMS[platform]) }));
