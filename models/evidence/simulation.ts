/**
 * A discrete-event simulation of vCPUs on cores. It is the engine's independent reference, so it imports nothing
 * from it: every vCPU sleeps, wakes with a burst of work, and takes turns on real cores in a round-robin queue.
 */
import { seededRandom } from './random.ts';

export interface SimulatedGroup {
  count: number;
  vcpus: number;
  /** Mean sleep between bursts, in mean burst lengths. 0 never sleeps. */
  sleep: number;
}

export interface SimulatedHost {
  cores: number;
  smtYield: number;
  sharing: 'anyone' | 'same-vm' | 'fixed-pairs' | 'nobody';
  groups: SimulatedGroup[];
}

export interface SimulationResult {
  readyPct: number;
  /** Work done per vCPU, by group, as a percentage of a lone core. */
  workPct: number[];
}

interface Vcpu {
  group: number;
  vm: number;
  pair: number;
  sleep: number;
  wakesAt: number;
  workLeft: number;
  speed: number;
}

const TIME_SLICE = 0.5;
const WARM_UP_SHARE = 0.05;

function mayJoin(sharing: SimulatedHost['sharing'], resident: Vcpu, newcomer: Vcpu): boolean {
  if (sharing === 'anyone' || sharing === 'nobody') return sharing === 'anyone';
  return resident.vm === newcomer.vm && (sharing === 'same-vm' || resident.pair === newcomer.pair);
}

/** Seats the queue from its head, and sets each vCPU's speed: 0 for those left waiting. */
function dispatch({ cores, sharing, smtYield }: SimulatedHost, queue: Vcpu[]): void {
  const alone: Vcpu[] = [];
  const pairs: Vcpu[][] = [];
  for (const vcpu of queue) {
    vcpu.speed = 0;
    const partner = alone.findIndex((resident) => mayJoin(sharing, resident, vcpu));
    if (partner >= 0) pairs.push([...alone.splice(partner, 1), vcpu]);
    else if (alone.length + pairs.length < cores) alone.push(vcpu);
  }
  if (sharing !== 'fixed-pairs') {
    while (pairs.length > 0 && alone.length + pairs.length < cores) alone.push(...(pairs.pop() ?? []));
  }
  for (const vcpu of alone) vcpu.speed = 1;
  for (const pair of pairs) for (const vcpu of pair) vcpu.speed = smtYield / 2;
}

function createVcpus(groups: SimulatedGroup[], draw: (mean: number) => number): Vcpu[] {
  let vm = 0;
  return groups.flatMap(({ count, vcpus, sleep }, group) =>
    Array.from({ length: count }, () => vm++).flatMap((owner) =>
      Array.from({ length: vcpus }, (_, index) => ({
        group,
        vm: owner,
        pair: index >> 1,
        sleep,
        wakesAt: draw(sleep),
        workLeft: 0,
        speed: 0,
      })),
    ),
  );
}

/** `duration` is in mean burst lengths. */
export function simulate(host: SimulatedHost, duration: number, seed: number): SimulationResult {
  const random = seededRandom(seed);
  const draw = (mean: number) => -mean * Math.log(random());
  const vcpus = createVcpus(host.groups, draw);
  const work = host.groups.map(() => 0);
  let queue: Vcpu[] = [];
  let [now, sliceEnds, measured, waited] = [0, TIME_SLICE, 0, 0];

  while (now < duration) {
    let next = sliceEnds;
    for (const { wakesAt, workLeft, speed } of vcpus)
      next = Math.min(next, speed > 0 ? now + workLeft / speed : wakesAt);
    const counted = now > duration * WARM_UP_SHARE ? next - now : 0;
    measured += counted;
    for (const vcpu of queue) {
      vcpu.workLeft -= vcpu.speed * (next - now);
      work[vcpu.group] = (work[vcpu.group] ?? 0) + vcpu.speed * counted;
      if (vcpu.speed === 0) waited += counted;
    }
    now = next;

    const isDone = (vcpu: Vcpu) => vcpu.workLeft < 1e-9;
    for (const vcpu of queue.filter(isDone))
      Object.assign(vcpu, { speed: 0, wakesAt: now + draw(vcpu.sleep) });
    queue = queue.filter((vcpu) => !isDone(vcpu));
    for (const vcpu of vcpus) {
      if (vcpu.wakesAt <= now) queue.push(Object.assign(vcpu, { wakesAt: Infinity, workLeft: draw(1) }));
    }
    if (now >= sliceEnds) {
      sliceEnds += TIME_SLICE;
      queue = [...queue.filter((vcpu) => vcpu.speed === 0), ...queue.filter((vcpu) => vcpu.speed > 0)];
    }
    dispatch(host, queue);
  }

  return {
    readyPct: (100 * waited) / measured / vcpus.length,
    workPct: host.groups.map(
      (group, index) => (100 * (work[index] ?? 0)) / measured / (group.count * group.vcpus),
    ),
  };
}
