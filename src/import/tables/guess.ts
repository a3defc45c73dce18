import { quantile } from '#models/math.ts';
import type { Row } from '../files/sheet.ts';
import { commonest } from '../grouping.ts';
import { NUMBER_FIELDS, unitsOf, type Field, type Unit } from './fields.ts';
import { matchColumns, parseHeaders, type Aliases, type Header } from './headers.ts';
import { mappedColumns, rowsBelow, type Column, type Mapping } from './mapping.ts';
import { readingsOf } from './numbers.ts';

const USAGE =
  'cpuusage cpuutilization cpuutilisation cpuutil cpuused cpuload avgcpu averagecpu cpuavg cpuaverage avgcpuusage averagecpuusage hostcpu utilization utilisation usage cpu';
const VM_NAME = 'vm vmname virtualmachine virtualmachinename guestname';
const VCPUS = 'vcpus vcpu vcpucount numvcpu numvcpus numberofvcpus virtualcpu virtualcpus vcores';
const CPUS = 'cpus numcpu numcpus cpucount numberofcpus noofcpus processorcount processors cpu';
const CORES = 'cores cpucores totalcores numcores numcpucores corecount numberofcores physicalcores';
const HOST = 'host vmhost esxhost esxihost hypervisorhost node nodename';

const SHARED: Aliases = {
  cluster: 'cluster clustername pool',
  datacenter: 'datacenter datacentre datacentername dc site',
  vcenter: 'vcenter vcenterserver visdkserver',
  memory:
    'memory ram mem vram memorysize configuredmemory provisionedmemory allocatedmemory totalmemory memorytotal memorycapacity memoryassigned memorystartup ramsize maxmem arbeitsspeicher memoire memoria',
  coresPerSocket: 'corespersocket corespercpu coresps coressocket numcorespersocket',
  count: 'count quantity qty instances',
};

/** The fields that the mapper offers, in its order, with the headers that suggest each. */
export const MAPPABLE = {
  vms: {
    name: `${VM_NAME} name servername server machine instance displayname`,
    vcpus: `${VCPUS} ${CPUS}`,
    memory: SHARED.memory,
    power: 'powerstate state power status powerstatus isrunning running',
    cluster: SHARED.cluster,
    host: `${HOST} hypervisor computername`,
    os: 'guestos os operatingsystem osname ostype vmos guest osaccordingtothevmwaretools osaccordingtotheconfigurationfile',
    usagePct: USAGE,
    usedMhz: `${USAGE} overall`,
    consumed: 'consumedmemory memoryconsumed consumed usedmemory memoryused hostmem',
    sockets: 'sockets cpusockets numsockets',
    template: 'template istemplate',
    workload: 'workload',
    ...SHARED,
  },
  hosts: {
    name: `${HOST} hostname name servername server`,
    cpuModel: 'cpumodel processor processortype processormodel cputype cpudescription cpuname',
    sockets: 'sockets cpusockets numsockets socketcount',
    cores: CORES,
    memory: SHARED.memory,
    cluster: SHARED.cluster,
    usagePct: USAGE,
    usedMhz: USAGE,
    speed: 'speed cpuspeed clock clockspeed cpuclockspeed frequency cpu',
    threads: 'threads cputhreads logicalprocessors logicalcpus logicalprocessorcount',
    htActive: 'htactive hyperthreading hyperthreadingactive ht smt',
    version: 'version esxversion esxiversion hypervisorversion hypervisor',
    ...SHARED,
  },
} satisfies Record<string, Aliases>;

export type MappableRole = keyof typeof MAPPABLE;

/** The unit that a typical value implies, up to each bound. Between two units it is left to the user. */
// prettier-ignore
const UNIT_BY_SIZE: Record<MappableRole | 'speed', [number, Unit | undefined][]> = {
  vms: [[255, 'GiB'], [511, undefined], [2 ** 18, 'MiB'], [2 ** 27, undefined], [Infinity, 'bytes']],
  hosts: [[4096, 'GiB'], [8000, undefined], [2 ** 23, 'MiB'], [2 ** 32, 'KiB'], [Infinity, 'bytes']],
  speed: [[10, 'GHz'], [10_000, 'MHz']],
};

/** For a column whose header names no unit: the one in its cells, else the one that their size implies. */
export function guessUnit(role: MappableRole, field: Field, index: number, rows: Row[]): Unit | undefined {
  const units = unitsOf(field);
  if (units.length < 2) return units[0];
  const readings = rows.flatMap(({ cells }) => readingsOf(cells[index] ?? '') ?? []);
  const written = commonest(readings.flatMap(({ unit }) => unit ?? []));
  if (written && units.includes(written)) return written;
  if (field === 'usedMhz') return 'MHz';
  const sizes = readings
    .map(({ point, comma }) => Math.max(point ?? 0, comma ?? 0))
    .filter((size) => size > 0);
  const typical = quantile(sizes, 0.5);
  return UNIT_BY_SIZE[field === 'speed' ? field : role].find(([bound]) => typical <= bound)?.[1];
}

const holdsClockRates = (index: number, rows: Row[]) =>
  rows.some(({ cells }) => {
    const { unit, point = 0, comma = point } = readingsOf(cells[index] ?? '') ?? {};
    return unit ? unit !== '%' : Math.min(point, comma) > NUMBER_FIELDS.usagePct.max;
  });

function guessColumns(role: MappableRole, headers: Header[], rows: Row[]): Mapping['columns'] {
  const columns = matchColumns(headers, MAPPABLE[role]);
  const spare = (field: Field, aliases: string): Column | undefined =>
    matchColumns(headers, { [field]: aliases })[field];
  const isNumeric = ({ index }: Column) => rows.some(({ cells }) => readingsOf(cells[index] ?? ''));
  if (role === 'vms') {
    // Beside sockets, a VM's "cores" are those of one socket.
    if (!columns.vcpus) columns[columns.sockets ? 'coresPerSocket' : 'vcpus'] ??= spare('cores', CORES);
    columns[columns.name ? 'host' : 'name'] ??= spare('name', 'hostname');
  } else {
    // A host's "CPU" may be its model, its sockets or its cores.
    const cpus = spare('cores', CPUS);

    const hasCores = columns.cores ?? columns.coresPerSocket;
    if (cpus) columns[isNumeric(cpus) ? (hasCores ? 'sockets' : 'cores') : 'cpuModel'] ??= cpus;
  }
  const { usagePct } = columns;
  if (usagePct && !usagePct.unit && !columns.usedMhz && holdsClockRates(usagePct.index, rows)) {
    columns.usedMhz = usagePct;
    delete columns.usagePct;
  }
  for (const { field, index, unit } of mappedColumns({ columns }))
    columns[field] = { index, unit: unit ?? guessUnit(role, field, index, rows) };
  return columns;
}

function guessRole(name: string, headers: Header[]): MappableRole {
  const has = (aliases: string) => headers.some(({ stem }) => aliases.split(' ').includes(stem));
  if (has(VM_NAME)) return 'vms';
  if (has(MAPPABLE.hosts.cpuModel) || has(MAPPABLE.hosts.threads)) return 'hosts';
  if (has(VCPUS)) return 'vms';
  const isNamedByHost = has(HOST) ? !has(MAPPABLE.vms.name) : has('hostname') && has(MAPPABLE.hosts.sockets);
  return isNamedByHost || /hosts?$|nodes?$/i.test(name) ? 'hosts' : 'vms';
}

/** The mapping for a chosen role and header row. */
export function mappingFor(head: Row[], role: MappableRole, headerRow: number): Mapping {
  const header = head.find((row) => row.number === headerRow);
  return {
    role,
    headerRow,
    columns: guessColumns(role, header ? parseHeaders(header) : [], rowsBelow(head, headerRow)),
  };
}

/** Takes as the header the row that names most fields, or else the first of the widest rows. */
export function guessMapping(name: string, head: Row[]): Mapping {
  const candidates = head.map((row) => {
    const mapping = mappingFor(head, guessRole(name, parseHeaders(row)), row.number);
    const named = mappedColumns(mapping).length;
    return {
      mapping,
      named: named > 1 ? named : 0,
      width: row.cells.filter((cell) => cell !== undefined).length,
    };
  });
  const [best] = candidates.toSorted((a, b) => b.named - a.named || b.width - a.width);
  return best?.mapping ?? { role: 'skip', headerRow: 0, columns: {} };
}
