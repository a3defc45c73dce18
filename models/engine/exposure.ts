import { GENERATIONS, affectedStatus } from '../catalog/generations.ts';
import { MITIGATIONS, MITIGATION_IDS, type Layer, type MitigationId } from '../catalog/mitigations.ts';
import {
  VULNERABILITIES,
  VULNERABILITY_IDS,
  type Boundary,
  type VulnerabilityId,
} from '../catalog/vulnerabilities.ts';
import type { Fleet } from './fleet.ts';
import type { Host } from './host.ts';
import { chosenMitigations, hasEffect } from './mitigation-cost.ts';

export const EXPOSURE_STATUSES = ['open', 'conditional', 'unconfirmed'] as const;
export type ExposureStatus = (typeof EXPOSURE_STATUSES)[number];

export interface Exposure {
  vulnerability: VulnerabilityId;
  boundary: Boundary;
  status: ExposureStatus;
  reason: string;
}

function isPatched(
  { setup, cpu, guests, policy }: Host,
  vulnerability: VulnerabilityId,
  layer: Layer,
): boolean {
  const closes = (id: MitigationId) =>
    MITIGATIONS[id].layer === layer &&
    MITIGATIONS[id].closes.includes(vulnerability) &&
    hasEffect(setup, id, cpu.generation);
  if (layer === 'guest' && VULNERABILITIES[vulnerability].needsHypervisor) return true;
  if (layer === 'guest' && guests.length > 0)
    return guests.every(({ group }) => chosenMitigations(setup, group).some(closes));
  const runsScheduler = policy === setup.htPolicy && (policy === 'same-vm' || policy === 'one-per-core');
  const implied: MitigationId[] =
    setup.platform.schedulersFlushL1d && runsScheduler ? ['host-l1d-flush-cond'] : [];
  return [...setup.mitigations, ...implied].some(closes);
}

function sharesCoresAcross({ setup, policy, guests }: Host, boundary: Boundary): boolean {
  if (setup.inherited && boundary === 'inside-vm') return setup.inherited.hasSiblingThreads;
  if (policy === 'shared') return true;
  if (boundary === 'vm-to-vm') return false;
  if (boundary === 'vm-to-host') return policy === 'same-vm' && !setup.platform.sameVmGuardsHost;
  return setup.platform.hasGuestSmt ? guests.some((guest) => guest.pairing > 0) : policy === 'same-vm';
}

/** Why a path is open on an affected CPU, or null if it is closed. */
function opening(
  host: Host,
  vulnerability: VulnerabilityId,
  boundary: Boundary,
): Pick<Exposure, 'status' | 'reason'> | null {
  const { siblingLeak, needsUserSpaceVmm } = VULNERABILITIES[vulnerability];
  const { platform } = host.setup;
  if (needsUserSpaceVmm && !platform.hasUserSpaceVmm) {
    return { status: 'unconfirmed', reason: `Not established for ${platform.name}` };
  }
  if (isPatched(host, vulnerability, 'microcode')) return null;
  const layer = boundary === 'inside-vm' ? 'guest' : 'host';
  const leaksToSibling = siblingLeak !== undefined && sharesCoresAcross(host, boundary);
  if (!isPatched(host, vulnerability, layer)) {
    const hasSoftwareFix = MITIGATION_IDS.some(
      (id) => MITIGATIONS[id].layer === layer && MITIGATIONS[id].closes.includes(vulnerability),
    );
    const missing = hasSoftwareFix ? `No ${layer} mitigation` : 'No microcode mitigation';
    return {
      status: 'open',
      reason: leaksToSibling && siblingLeak === true ? `${missing}, and cores are shared` : missing,
    };
  }
  if (!leaksToSibling) return null;
  return siblingLeak === true
    ? { status: 'open', reason: 'Cores are shared' }
    : { status: 'conditional', reason: `Cores are shared: open ${siblingLeak}` };
}

function exposureOn(host: Host, vulnerability: VulnerabilityId, boundary: Boundary): Exposure | null {
  const { setup, cpu } = host;
  const affected = affectedStatus(cpu.generation, vulnerability);
  if (!affected || GENERATIONS[cpu.generation].spared?.[vulnerability] === boundary) return null;
  // Without a hypervisor there is one kernel, and only its inside to expose.
  if (!setup.platform.isHypervisor && boundary !== 'inside-vm') return null;
  if (VULNERABILITIES[vulnerability].needsHypervisor && !setup.platform.isHypervisor && !setup.inherited)
    return null;
  const open = opening(host, vulnerability, boundary);
  if (!open) return null;
  if (affected === 'affected') return { vulnerability, boundary, ...open };
  const doubt = affected === 'partial' ? 'only some models are affected' : 'not established for this CPU';
  return { vulnerability, boundary, status: 'unconfirmed', reason: `${open.reason}; ${doubt}` };
}

/** Step 6. A path is open in the pool if it is open on any kind of host. */
export function openExposures(fleet: Fleet): Exposure[] {
  const certainty = (exposure: Exposure) => EXPOSURE_STATUSES.indexOf(exposure.status);
  return VULNERABILITY_IDS.flatMap((vulnerability) =>
    VULNERABILITIES[vulnerability].boundaries.flatMap((boundary) =>
      fleet
        .flatMap(({ host }) => exposureOn(host, vulnerability, boundary) ?? [])
        .toSorted((a, b) => certainty(a) - certainty(b))
        .slice(0, 1),
    ),
  );
}
