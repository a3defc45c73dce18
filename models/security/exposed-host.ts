/** A pool's hosts, reduced to the facts that decide what is open on them. */
import {
  GENERATION_IDS,
  MITIGATIONS,
  mitigationsKey,
  type GenerationId,
  type GuestOs,
  type HtPolicy,
  type MitigationId,
} from '../catalog/index.ts';
import { flatMap, uniqueBy } from '../collections.ts';
import { activeMitigations, osOf, type HostModel } from '../host/index.ts';
import type { Fleet } from '../limits/index.ts';
import { ranked } from '../rank.ts';
import type { VmGroup } from '../scenario/index.ts';
import { cpusIn, platformKey, settingsKey, type SecuritySettings } from './pool-facts.ts';
import { schedulerGap } from './scheduler-support.ts';

export interface ExposedHost {
  settings: SecuritySettings;
  /** For a virtual node: the hypervisor at the bottom, and whether the node's vCPUs share cores. */
  hardware:
    (Pick<SecuritySettings, 'platform' | 'hypervisorVersion'> & { hasSiblingThreads: boolean }) | null;
  generation: GenerationId;
  /** The one that it really runs. */
  policy: HtPolicy;
  pairsVcpus: boolean;
  stacks: Stack[];
}

/** One kind of guest, and all that runs in it and under it. */
export interface Stack {
  os: GuestOs;
  active: MitigationId[];
  isUnpatchable: boolean;
}

const stackKey = ({ os, active, isUnpatchable }: Stack) => `${os} ${isUnpatchable} ${mitigationsKey(active)}`;

const isMicrocode = (id: MitigationId) => MITIGATIONS[id].layer === 'microcode';

/** The microcode's controls are set on the hardware, and never inside a virtual node. */
function activeIn({ inputs, cpu: { generation } }: HostModel, group: VmGroup | undefined): MitigationId[] {
  const own = activeMitigations(inputs, generation, group);
  if (!inputs.inherited) return own;
  const below = activeMitigations(inputs.inherited.hardware, generation);
  return [...own.filter((id) => !isMicrocode(id)), ...below.filter(isMicrocode)];
}

/** The inside of a nested pool's nodes is judged in that pool. */
function stacksOn(host: HostModel): Stack[] {
  const { inputs, guests, policy } = host;
  const runsScheduler =
    policy === inputs.htPolicy &&
    (policy === 'same-vm' || policy === 'one-per-core') &&
    !schedulerGap(inputs)?.isMissing;
  const implied: MitigationId[] =
    inputs.platform.schedulersFlushL1d && runsScheduler ? ['host-l1d-flush-cond'] : [];
  const stackOf = (group?: VmGroup, active = activeIn(host, group)): Stack => ({
    os: group ? osOf(group) : 'linux',
    active: [...active, ...implied],
    isUnpatchable: group?.unpatchable === true,
  });
  // Groups that run the same mitigations share their list of costs.
  const priced = uniqueBy(
    guests.filter(({ group }) => !group.isNode),
    ({ costs }) => costs,
  ).map(({ group, costs }) => stackOf(group, inputs.inherited ? undefined : costs.map(({ id }) => id)));
  // A guest that can never be patched is the cause to name, whichever group comes first.
  const stacks = ranked(
    [...priced, ...inputs.onEachHost.map((group) => stackOf(group))],
    ({ isUnpatchable }) => [-Number(isUnpatchable)],
  );
  return stacks.length > 0 ? uniqueBy(stacks, stackKey) : [stackOf()];
}

/** Cores decide which VMs are wide enough to be paired. */
const kindOf = ({ cpu, cores, policy }: HostModel) => `${cpu.generation} ${cores} ${policy}`;

/** A virtual node may land on any host at the bottom. */
function asRun(host: HostModel): HostModel[] {
  const hardware = host.inputs.inherited?.hardware;
  if (!hardware) return [host];
  const inputs = { ...host.inputs, oldMicrocode: host.inputs.oldMicrocode || hardware.oldMicrocode };
  return cpusIn(hardware).map((cpu) => ({ ...host, cpu, inputs }));
}

function factsOf(host: HostModel): ExposedHost {
  const { platform, hypervisorVersion, htPolicy, forceScheduler, oldMicrocode, mitigations, inherited } =
    host.inputs;
  return {
    settings: { platform, hypervisorVersion, htPolicy, forceScheduler, oldMicrocode, mitigations },
    hardware: inherited && {
      platform: inherited.hardware.platform,
      hypervisorVersion: inherited.hardware.hypervisorVersion,
      hasSiblingThreads: inherited.hasSiblingThreads,
    },
    generation: host.cpu.generation,
    policy: host.policy,
    pairsVcpus: host.guests.some((guest) => guest.pairing > 0),
    stacks: stacksOn(host),
  };
}

/** One of each kind. Oldest first, so that the cause named does not depend on the order of the host groups. */
export function exposedHosts(fleet: Fleet): ExposedHost[] {
  const oldestFirst = ranked(
    flatMap(fleet, ({ host }) => asRun(host)),
    ({ cpu }) => [GENERATION_IDS.indexOf(cpu.generation)],
  );
  return uniqueBy(oldestFirst, kindOf).map(factsOf);
}

/** Differs wherever the facts do. */
export function keyOf({ settings, hardware, generation, policy, pairsVcpus, stacks }: ExposedHost): string {
  const below =
    hardware &&
    JSON.stringify([platformKey(hardware.platform), hardware.hypervisorVersion, hardware.hasSiblingThreads]);
  return `${settingsKey(settings)} ${below} ${generation} ${policy} ${pairsVcpus} ${stacks.map(stackKey).join()}`;
}
