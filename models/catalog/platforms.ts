import { keysOf } from '../collections.ts';

export const HT_POLICIES = ['shared', 'same-vm', 'one-per-core', 'off'] as const;
export type HtPolicy = (typeof HT_POLICIES)[number];

export const POLICY_MEANINGS: Record<HtPolicy, string> = {
  shared: 'Any two vCPUs may share a core.',
  'same-vm': 'Only vCPUs of one VM share a core.',
  'one-per-core': 'Each core runs one vCPU at a time.',
  off: 'Hyper-Threading is off.',
};

export interface Platform {
  name: string;
  /** Whose commands and parameters apply a plan. */
  system: 'esxi' | 'hyper-v' | 'linux' | 'xen';
  policyNames: Record<HtPolicy, string>;
  words: { vm: string; host: string; wait: string };
  isHypervisor: boolean;
  /** Fixed pairs share a core even when others are idle. */
  pairing: 'on-demand' | 'fixed';
  /** Whether `same-vm` also keeps the hypervisor off a guest's sibling thread. */
  sameVmGuardsHost: boolean;
  /** What the platform's own CPU counter divides by. */
  counter: { name: string; over: 'cores' | 'threads'; alarmPct?: number };
  /** The schedulers stay dormant on CPUs without L1TF, unless forced. */
  schedulersNeedL1tf?: true;
  /** The update that brings the schedulers also flushes L1D between VMs. */
  schedulersFlushL1d?: true;
  /** VMs choose whether their vCPUs pair, and one wider than the cores is paired regardless. */
  hasGuestSmt?: true;
  hasUserSpaceVmm?: true;
  /** Admission counts requests against allocatable threads. */
  schedulesByRequests?: true;
  vcpuPerThread?: number;
  maxVmsPerHost?: number;
  /** Share of the total GHz that reservations may claim. */
  usableGhzShare?: number;
  controllerVm?: { vcpus: number; memoryGiB: number };
  allocationPresets?: { name: string; vcpuPerThread: number; memoryPct: number }[];
}

const esxi: Platform = {
  name: 'ESXi',
  system: 'esxi',
  policyNames: { shared: 'Default', 'same-vm': 'SCAv2', 'one-per-core': 'SCAv1', off: 'HT off' },
  words: { vm: 'VM', host: 'host', wait: 'ready' },
  isHypervisor: true,
  pairing: 'on-demand',
  sameVmGuardsHost: true,
  counter: { name: 'vCenter cpu.usage', over: 'cores', alarmPct: 75 },
  schedulersNeedL1tf: true,
  schedulersFlushL1d: true,
  maxVmsPerHost: 1024,
  usableGhzShare: 0.9,
};

const linux: Platform = {
  name: 'Bare metal',
  system: 'linux',
  policyNames: {
    shared: 'SMT on',
    'same-vm': 'Core scheduling',
    'one-per-core': 'Siblings offline',
    off: 'SMT off',
  },
  words: { vm: 'instance', host: 'server', wait: 'run-queue wait' },
  isHypervisor: false,
  pairing: 'on-demand',
  sameVmGuardsHost: false,
  counter: { name: 'Linux CPU use', over: 'threads' },
};

const kvm: Platform = {
  ...linux,
  name: 'KVM',
  words: { vm: 'VM', host: 'host', wait: 'steal' },
  isHypervisor: true,
  hasUserSpaceVmm: true,
};

const table = {
  esxi,
  'nutanix-esxi': { ...esxi, name: 'Nutanix on ESXi', controllerVm: { vcpus: 10, memoryGiB: 32 } },
  'hyper-v': {
    name: 'Hyper-V',
    system: 'hyper-v',
    policyNames: {
      shared: 'Classic',
      'same-vm': 'Core scheduler',
      'one-per-core': 'No guest SMT',
      off: 'SMT off',
    },
    words: { vm: 'VM', host: 'host', wait: 'CPU wait' },
    isHypervisor: true,
    pairing: 'fixed',
    sameVmGuardsHost: true,
    counter: { name: 'Hyper-V logical processor run time', over: 'threads' },
    hasGuestSmt: true,
  },
  kvm,
  proxmox: { ...kvm, name: 'Proxmox VE' },
  rhv: { ...kvm, name: 'Red Hat Virtualization' },
  openstack: {
    ...kvm,
    name: 'OpenStack',
    vcpuPerThread: 4,
    allocationPresets: [
      { name: 'Nova 2023.1 and later: CPU 4:1, RAM 1:1', vcpuPerThread: 4, memoryPct: 100 },
      { name: 'Nova up to Zed: CPU 16:1, RAM 1.5:1', vcpuPerThread: 16, memoryPct: 150 },
    ],
  },
  kubernetes: {
    ...linux,
    name: 'Kubernetes or OpenShift',
    words: { vm: 'pod', host: 'node', wait: 'run-queue wait' },
    schedulesByRequests: true,
    maxVmsPerHost: 110,
  },
  xen: {
    name: 'Xen',
    system: 'xen',
    policyNames: {
      shared: 'SMT on',
      'same-vm': 'Core scheduling',
      'one-per-core': 'Siblings parked',
      off: 'SMT off',
    },
    words: { vm: 'VM', host: 'host', wait: 'steal' },
    isHypervisor: true,
    pairing: 'fixed',
    sameVmGuardsHost: true,
    counter: { name: 'Xen CPU use', over: 'threads' },
  },
  'bare-metal': linux,
} satisfies Record<string, Platform>;

export type PlatformId = keyof typeof table;
export const PLATFORMS: Record<PlatformId, Platform> = table;
export const PLATFORM_IDS = keysOf(table);
