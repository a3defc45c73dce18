import {
  GUEST_CONTROLS,
  MITIGATIONS,
  MITIGATION_IDS,
  WORKLOADS,
  actsOn,
  type Controls,
  type GenerationId,
  type GuestOs,
  type Layer,
  type MitigationId,
  type Platform,
} from '../catalog/index.ts';
import type { VmGroup } from '../scenario/index.ts';
import type { PoolInputs } from './pool-inputs.ts';

type Choice = Pick<PoolInputs, 'platform' | 'oldMicrocode' | 'mitigations'>;

/** What a group has to say about its mitigations. */
type Patched = Pick<VmGroup, 'mitigations' | 'unpatchable' | 'os' | 'workload'>;

export const osOf = (group: Patched): GuestOs => group.os ?? WORKLOADS[group.workload].defaultOs;

/** Without a hypervisor, the one operating system also sets the microcode's controls. */
export const controlsFor = (platform: Platform, layer: Layer, os: GuestOs): Controls =>
  layer === 'guest' || !platform.isHypervisor ? GUEST_CONTROLS[os] : platform.controls;

/** Whether turning it on would change anything on this platform and CPU. */
export const hasEffect = (
  { platform, oldMicrocode }: Omit<Choice, 'mitigations'>,
  id: MitigationId,
  generation: GenerationId,
): boolean => !(oldMicrocode && MITIGATIONS[id].microcode === 'needed') && actsOn(id, generation, platform);

function withoutSuperseded(ids: MitigationId[]): MitigationId[] {
  const covered = ids.find((id) => MITIGATIONS[id].supersedes);
  return covered ? ids.filter((id) => id !== MITIGATIONS[covered].supersedes) : ids;
}

const LAYERS = MITIGATION_IDS.map((id) => ({ id, layer: MITIGATIONS[id].layer }));

/** What is switched on for a group: its own guest settings, if it has any, replace the pool's, and none reaches a guest without patches. */
export function chosenMitigations(
  { mitigations }: Pick<Choice, 'mitigations'>,
  group?: Patched,
): MitigationId[] {
  const inGuest = group?.unpatchable ? [] : (group?.mitigations ?? mitigations);
  return withoutSuperseded(
    LAYERS.filter(({ id, layer }) => (layer === 'guest' ? inGuest : mitigations).includes(id)).map(
      ({ id }) => id,
    ),
  );
}

/** The mitigations that must run for this one to act. */
function prerequisitesOf(
  platform: Platform,
  id: MitigationId,
  generation: GenerationId,
  os: GuestOs,
): MitigationId[] {
  const { layer, fix } = MITIGATIONS[id];
  const { needs } = controlsFor(platform, layer, os).controlOf(fix, generation);
  if (!needs) return [];
  return MITIGATION_IDS.filter(
    (other) => MITIGATIONS[other].layer === layer && needs.includes(MITIGATIONS[other].fix),
  );
}

/** What really runs: the chosen mitigations that act on this CPU, and those that they depend on. Prices, exposure and settings all start here. */
export function activeMitigations(choice: Choice, generation: GenerationId, group?: Patched): MitigationId[] {
  const acts = (id: MitigationId) => hasEffect(choice, id, generation);
  const chosen = chosenMitigations(choice, group).filter(acts);
  const os = group ? osOf(group) : 'linux';
  const needed: MitigationId[] = [];
  for (const id of chosen)
    for (const other of prerequisitesOf(choice.platform, id, generation, os))
      if (!chosen.includes(other) && acts(other)) needed.push(other);
  if (needed.length === 0) return chosen;
  return withoutSuperseded(MITIGATION_IDS.filter((id) => chosen.includes(id) || needed.includes(id)));
}
