import type { Field, Unit } from './fields.ts';
import type { Aliases } from './headers.ts';
import type { Role } from './mapping.ts';

/** One tab of a known tool's export. */
export interface Layout {
  format: string;
  tab: string;
  role: Role;
  aliases: Aliases;
  /** For headers that name none. */
  units: Partial<Record<Field, Unit>>;
  /** Columns that identify the tab under any name. */
  signature: Field[];
  /** Under its own name, one of these is enough. */
  anyOf: Field[];
}

/** Adds each alias's raw form, which starts with the tab's name. */
function rvtools(tab: string, role: Role, aliases: Aliases, signature: Field[], anyOf: Field[]): Layout {
  const all = { vcenter: 'visdkserver visdkuuid', datacenter: 'datacenter', cluster: 'cluster', ...aliases };
  const withRaw = Object.entries(all).map(([field, names]) => [
    field,
    `${names} ${names.replace(/\S+/g, `${tab.toLowerCase()}$&`)}`,
  ]);
  const units = { memory: 'MiB', consumed: 'MiB', speed: 'MHz', usedMhz: 'MHz' } as const;
  return { format: 'RVTools', tab, role, aliases: Object.fromEntries(withRaw), units, signature, anyOf };
}

const RVTOOLS_VM: Aliases = {
  name: 'vm vmname name',
  id: 'vmid objectid',
  uuid: 'vmuuid uuid',
  power: 'powerstate',
  template: 'template',
  placeholder: 'srmplaceholder',
  host: 'host',
  os: 'osaccordingtothevmwaretools ostools',
  configuredOs: 'osaccordingtotheconfigurationfile os',
};

const RVTOOLS_HOST: Aliases = {
  name: 'host name',
  maintenance: 'inmaintenancemode',
  cpuModel: 'cpumodel',
  htAvailable: 'htavailable',
  htActive: 'htactive',
  sockets: 'numcpu cpu',
  speed: 'speed cpu',
  coresPerSocket: 'corespercpu',
  cores: 'cores numcpucores',
  usagePct: 'cpuusage overallcpuusage',
  memory: 'memory memorysize',
  runningVms: 'vms',
  runningVcpus: 'vcpus',
  version: 'esxversion fullname',
};

function liveOptics(tab: string, role: Role, aliases: Aliases, signature: Field[], anyOf: Field[]): Layout {
  const all = { vcenter: 'vcenter', datacenter: 'datacenter', cluster: 'cluster', ...aliases };
  return { format: 'Live Optics', tab, role, aliases: all, units: {}, signature, anyOf };
}

const LIVE_OPTICS_VM: Aliases = { name: 'vmname', id: 'mobid', host: 'host' };

// prettier-ignore
export const LAYOUTS: Layout[] = [
  rvtools('vInfo', 'vms', { ...RVTOOLS_VM, vcpus: 'cpus', memory: 'memory' },
    ['name', 'power', 'template', 'vcpus', 'memory'], ['vcpus', 'memory', 'power']),
  rvtools('vHost', 'hosts', RVTOOLS_HOST,
    ['name', 'cpuModel', 'speed', 'sockets', 'coresPerSocket', 'memory'], ['cores', 'coresPerSocket', 'cpuModel']),
  rvtools('vCPU', 'vm-details', { ...RVTOOLS_VM, vcpus: 'cpus', sockets: 'sockets', coresPerSocket: 'coresps corespersocket', usedMhz: 'overall overallcpuusage' },
    ['name', 'vcpus', 'usedMhz'], ['usedMhz', 'vcpus', 'coresPerSocket']),
  rvtools('vMemory', 'vm-details', { ...RVTOOLS_VM, memory: 'size', consumed: 'consumed' },
    ['name', 'memory', 'consumed'], ['consumed', 'memory']),

  liveOptics('VMs', 'vms', {
    ...LIVE_OPTICS_VM, uuid: 'instanceuuid', power: 'powerstate isrunning', template: 'template', os: 'vmos',
    vcpus: 'virtualcpu', memory: 'provisionedmemory', consumed: 'consumedmemory',
  }, ['id', 'vcpus', 'memory'], ['id']),
  liveOptics('ESX Hosts', 'hosts', {
    name: 'hostname', version: 'os', sockets: 'cpusockets', cores: 'cpucores', threads: 'cputhreads',
    cpuModel: 'cpudescription', speed: 'cpuclockspeed', memory: 'memory',
  }, ['name', 'cores', 'cpuModel', 'memory'], ['cores', 'cpuModel']),
  liveOptics('VM Performance', 'vm-details', { ...LIVE_OPTICS_VM, usagePct: 'averagevcpu', usedMhz: 'averagevcpu' },
    ['id', 'usagePct'], ['usagePct', 'usedMhz']),
  liveOptics('ESX Performance', 'host-details', { name: 'host', usagePct: 'averagecpu', usedMhz: 'averagecpu', peakPct: 'peakcpu' },
    ['name', 'usagePct', 'usedMhz', 'peakPct'], ['usagePct', 'usedMhz']),
];

/** The tabs of RVTools that sizing has no use for, which arrive as files of their own in a CSV set. */
export const OTHER_RVTOOLS_TABS =
  /^(rvtools)?(tab)?(v(disk|partition|network|floppy|cd|usb|snapshot|tools|source|rp|cluster|hba|nic|switch|port|scvmk|datastore|multipath|license|fileinfo|health|metadata)|dv(switch|port))$/;
