import { pairingTable, saturatedPairing } from './pairing.ts';
import { emptySlots } from './slots.ts';
import type { GuestShare, HostModel, Mix, VcpuClass } from './types.ts';

const LEAST_DEMAND = 1e-12;

export function mixOf(
  host: Pick<HostModel, 'inputs' | 'cores' | 'policy' | 'logicalCpus' | 'guests' | 'vmCount'>,
): Mix {
  const { guests, vmCount, inputs, policy } = host;
  const classes: VcpuClass[] = [];
  let width = 0;
  let demand = 0;
  for (const guest of guests) {
    const share = guest.group.count / vmCount;
    width += share * guest.width;
    demand += share * guest.demand;
    if (guest.demand > LEAST_DEMAND)
      classes.push({ guest, count: share * guest.width, demand: guest.demand / guest.width });
  }
  classes.sort((a, b) => b.demand - a.demand);

  const isFixed = inputs.platform.pairing === 'fixed';
  const shares: GuestShare[] = [];
  let coresAsked = 0;
  let coreTime = 0;
  for (const guest of guests) {
    const vms = guest.group.count / vmCount;
    const share = vms * (demand > 0 ? guest.demand / demand : guest.width / width);
    const paired = saturatedPairing(policy, guest, isFixed);
    shares.push({ guest, share, paired });
    coresAsked += (vms * guest.width) / (1 + paired);
    coreTime += share / guest.smtYield;
  }
  return {
    width,
    demand,
    classes,
    shares,
    threads: coresAsked > 0 ? (host.cores * width) / coresAsked : host.logicalCpus,
    smtGain: coreTime > 0 ? 1 / coreTime - 1 : 0,
    pairing: policy === 'shared' ? [] : pairingTable(classes, isFixed),
    times: [undefined, undefined],
    levels: undefined,
    kept: emptySlots(),
  };
}
