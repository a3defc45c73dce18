import {
  BOUNDARIES,
  GENERATIONS,
  PLATFORMS,
  VULNERABILITIES,
  VULNERABILITY_IDS,
  affectedStatus,
  siblingLeakOf,
  type Boundary,
  type GenerationId,
  type Platform,
  type SiblingLeak,
  type VulnerabilityId,
} from '../catalog/index.ts';
import { keeper } from '../collections.ts';
import type { EstatePool } from '../estate/index.ts';
import type { Fleet } from '../limits/index.ts';
import { exposedHosts, keyOf, type ExposedHost } from './exposed-host.ts';
import { surest, type Exposure, type Opening } from './exposure-types.ts';
import { isRemoved, patchGap } from './patches.ts';
import { generationsIn } from './pool-facts.ts';
import { schedulerGap } from './scheduler-support.ts';

function sharesCoresAcross(
  { settings, hardware, policy, pairsVcpus }: ExposedHost,
  boundary: Boundary,
): boolean | 'unconfirmed' {
  const { platform } = settings;
  if (hardware && boundary === 'inside-vm') return hardware.hasSiblingThreads;
  if (policy === 'shared' || (policy !== 'off' && schedulerGap(settings)?.isMissing)) return true;
  if (boundary === 'vm-to-vm')
    return policy === 'same-vm' && platform.scheduler?.caveat === 'unconfirmed' ? 'unconfirmed' : false;
  if (boundary === 'vm-to-host') return policy === 'same-vm' && !platform.sameVmGuardsHost;
  return platform.guestSmt ? pairsVcpus : policy === 'same-vm';
}

function leakOn(
  { generation, stacks }: ExposedHost,
  vulnerability: VulnerabilityId,
): SiblingLeak | undefined {
  const leak = siblingLeakOf(generation, vulnerability);
  // Intel's enhanced IBRS keeps STIBP on throughout.
  const forcesStibp =
    GENERATIONS[generation].family === 'eibrs' && stacks[0]?.active.includes('host-spectre-v2');
  return leak === 'stibp-not-forced' && forcesStibp ? undefined : leak;
}

function siblingGap(host: ExposedHost, leak: SiblingLeak | undefined, boundary: Boundary): Opening | null {
  const shares = leak !== undefined && sharesCoresAcross(host, boundary);
  if (!shares) return null;
  if (shares === 'unconfirmed') return { status: 'unconfirmed', cause: { code: 'scheduler-unconfirmed' } };
  if (leak === 'always') return { status: 'open', cause: { code: 'cores-shared' } };
  return {
    status: leak === 'unconfirmed' ? 'unconfirmed' : 'conditional',
    cause: { code: 'cores-shared', condition: leak },
  };
}

const hasUnpatchable = ({ stacks }: ExposedHost) => stacks.some(({ isUnpatchable }) => isUnpatchable);

/** Why it is open on an affected CPU, or null if it is closed. */
function opening(host: ExposedHost, vulnerability: VulnerabilityId, boundary: Boundary): Opening | null {
  const { boundaries, needsHypervisor, needsUserSpaceVmm } = VULNERABILITIES[vulnerability];
  if (needsUserSpaceVmm && !host.settings.platform.hasUserSpaceVmm)
    return { status: 'unconfirmed', cause: { code: 'platform-unconfirmed' } };
  if (isRemoved(host, vulnerability)) return null;
  const layer = boundary === 'inside-vm' ? 'guest' : 'host';
  const comesWithGuest = layer === 'guest' && needsHypervisor;
  if (comesWithGuest && hasUnpatchable(host))
    return { status: 'open', cause: { code: 'guests-unpatchable' } };
  // Sibling threads leak it only to someone who controls page tables, as a guest does.
  if (comesWithGuest && !host.settings.platform.isHypervisor && !host.hardware) return null;
  const needsPatch = boundaries.includes(boundary) && !comesWithGuest;
  const unpatched = needsPatch ? patchGap(host, vulnerability, layer) : null;
  const shared = siblingGap(host, leakOn(host, vulnerability), boundary);
  if (unpatched?.cause.code === 'not-mitigated' && shared?.status === 'open')
    return { status: 'open', cause: { ...unpatched.cause, sharesCores: true } };
  return surest([unpatched, shared]);
}

/** Whether the vulnerability could cross the boundary there, whatever the settings. */
function reaches(
  platform: Platform,
  generation: GenerationId,
  vulnerability: VulnerabilityId,
  boundary: Boundary,
): boolean {
  const { boundaries } = VULNERABILITIES[vulnerability];
  const { siblingLeaks, spared } = GENERATIONS[generation];
  // A generation's own leak between sibling threads reaches whoever shares the core.
  if (!boundaries.includes(boundary) && !siblingLeaks?.[vulnerability]) return false;
  if (!affectedStatus(generation, vulnerability) || spared?.[vulnerability] === boundary) return false;
  // Without a hypervisor there is one kernel, and only its inside to expose.
  return platform.isHypervisor || boundary === 'inside-vm';
}

/** Those that the pool would have with nothing mitigated. */
export function vulnerabilitiesIn(pool: EstatePool): VulnerabilityId[] {
  const generations = generationsIn(pool);
  return VULNERABILITY_IDS.filter((id) =>
    generations.some((each) =>
      BOUNDARIES.some((boundary) => reaches(PLATFORMS[pool.platform], each, id, boundary)),
    ),
  );
}

function exposureOn(host: ExposedHost, vulnerability: VulnerabilityId, boundary: Boundary): Exposure | null {
  const open =
    reaches(host.settings.platform, host.generation, vulnerability, boundary) &&
    opening(host, vulnerability, boundary);
  if (!open) return null;
  const affected = affectedStatus(host.generation, vulnerability);
  if (!affected || affected === 'affected')
    return { vulnerability, boundary, status: open.status, cause: open.cause };
  return { vulnerability, boundary, status: 'unconfirmed', cause: open.cause, cpuDoubt: affected };
}

function exposuresOn(kinds: ExposedHost[]): Exposure[] {
  return VULNERABILITY_IDS.flatMap((vulnerability) =>
    BOUNDARIES.flatMap(
      (boundary) => surest(kinds.map((host) => exposureOn(host, vulnerability, boundary))) ?? [],
    ),
  );
}

const MOST_KEPT = 500;
const keptExposures = keeper<Exposure[]>(MOST_KEPT);

/** It is open in the pool if it is open on any kind of host. Pools that are set up alike share the list. */
export function openExposures(fleet: Fleet): Exposure[] {
  const kinds = exposedHosts(fleet);
  return keptExposures(kinds.map(keyOf).join(), () => exposuresOn(kinds));
}
