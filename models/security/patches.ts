import {
  MITIGATIONS,
  MITIGATION_IDS,
  VULNERABILITIES,
  VULNERABILITY_IDS,
  hasVulnerabilityData,
  isAtLeast,
  lacksMicrocode,
  releaseOf,
  type GuestOs,
  type Layer,
  type MitigationId,
  type VulnerabilityId,
} from '../catalog/index.ts';
import { memoize, recordOf } from '../collections.ts';
import { chosenMitigations, controlsFor } from '../host/index.ts';
import type { ExposedHost, Stack } from './exposed-host.ts';
import { surest, type Opening } from './exposure-types.ts';

/** The release that first closes it, if the hypervisor on the hardware is certainly older. */
function lackedRelease(
  { settings, hardware, generation }: ExposedHost,
  vulnerability: VulnerabilityId,
): string | undefined {
  const { platform, hypervisorVersion } = hardware ?? settings;
  const needs = platform.versions?.fixNeeds?.(vulnerability, generation);
  return needs && isAtLeast(releaseOf(platform, hypervisorVersion), needs.least) === false
    ? needs.name
    : undefined;
}

const CLOSED_BY = recordOf(VULNERABILITY_IDS, (vulnerability) =>
  MITIGATION_IDS.filter((id) => MITIGATIONS[id].closes.includes(vulnerability)),
);

const FIXES = recordOf(VULNERABILITY_IDS, (vulnerability) =>
  memoize((layer: Layer) =>
    CLOSED_BY[vulnerability].filter((id) => [layer, 'microcode'].includes(MITIGATIONS[id].layer)),
  ),
);

/** The mitigations that guard this layer's side of a boundary. */
export const fixesFor = (vulnerability: VulnerabilityId, layer: Layer): MitigationId[] =>
  FIXES[vulnerability](layer);

/** What keeps a mitigation that runs from closing its vulnerability for certain. */
function shortfallOf(host: ExposedHost, id: MitigationId, os: GuestOs): Opening | null {
  const { settings, hardware, generation } = host;
  const { layer, fix, microcode, closes } = MITIGATIONS[id];
  const controls = controlsFor((hardware ?? settings).platform, layer, os);
  if (controls.controlOf(fix, generation).isUnconfirmed)
    return { status: 'unconfirmed', cause: { code: 'fix-unconfirmed', system: controls.name } };
  if (microcode && settings.oldMicrocode) return { status: 'unconfirmed', cause: { code: 'old-microcode' } };
  if (microcode && !hasVulnerabilityData(generation))
    return { status: 'unconfirmed', cause: { code: 'microcode-unconfirmed' } };
  // A hypervisor that never got the fix does not offer the microcode's controls to its guests.
  const needs = microcode && layer === 'guest' && closes[0] && lackedRelease(host, closes[0]);
  return needs ? { status: 'unconfirmed', cause: { code: 'version-lacks-fix', needs } } : null;
}

/** What no setting can mend. */
function obstacleTo(
  host: ExposedHost,
  stack: Stack,
  vulnerability: VulnerabilityId,
  layer: Layer,
): Opening | null {
  const { generation } = host;
  const own = CLOSED_BY[vulnerability].filter((id) => MITIGATIONS[id].layer === layer);
  if (own.some((id) => lacksMicrocode(id, generation)))
    return { status: 'open', cause: { code: 'no-microcode', generation } };
  if (layer === 'guest')
    return stack.isUnpatchable && own.length > 0
      ? { status: 'open', cause: { code: 'guests-unpatchable' } }
      : null;
  const needs = lackedRelease(host, vulnerability);
  return needs ? { status: 'open', cause: { code: 'version-lacks-fix', needs } } : null;
}

function unmitigated({ settings }: ExposedHost, vulnerability: VulnerabilityId, layer: Layer): Opening {
  const fixes = fixesFor(vulnerability, layer);
  const { condition } = VULNERABILITIES[vulnerability];
  const status = condition ? 'conditional' : 'open';
  if (
    settings.oldMicrocode &&
    fixes.some((id) => MITIGATIONS[id].microcode && chosenMitigations(settings).includes(id))
  )
    return { status, cause: { code: 'old-microcode' } };
  const missing = fixes.some((id) => MITIGATIONS[id].layer === layer) ? layer : 'microcode';
  return { status, cause: { code: 'not-mitigated', layer: missing, sharesCores: false, condition } };
}

/** Why one context can still read what another left behind, or null if it cannot. One unpatched group is enough. */
export function patchGap(host: ExposedHost, vulnerability: VulnerabilityId, layer: Layer): Opening | null {
  const fixes = fixesFor(vulnerability, layer);
  return surest(
    host.stacks.map((stack) => {
      const obstacle = obstacleTo(host, stack, vulnerability, layer);
      if (obstacle) return obstacle;
      const shortfalls = fixes
        .filter((id) => stack.active.includes(id))
        .map((id) => shortfallOf(host, id, stack.os));
      if (shortfalls.length === 0) return unmitigated(host, vulnerability, layer);
      return shortfalls.includes(null) ? null : surest(shortfalls);
    }),
  );
}

/** Whether the microcode takes the flaw away for everyone, sibling threads included. */
export const isRemoved = (host: ExposedHost, vulnerability: VulnerabilityId): boolean =>
  host.stacks.every(({ active, os }) =>
    fixesFor(vulnerability, 'microcode').some((id) => active.includes(id) && !shortfallOf(host, id, os)),
  );
