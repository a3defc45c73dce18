import { host, rowsOf, vm } from '../tests/import/exports.ts';
import { workbookOf } from '../tests/import/workbook.ts';

/** The first four are as wide as in RVTools 4.6. The others stand for the tabs that sizing does not need. */
const WIDTHS = { vInfo: 90, vCPU: 29, vMemory: 33, vHost: 71, vDisk: 30, vNetwork: 30, vTools: 30 };
export const NEEDED_TABS = ['vInfo', 'vCPU', 'vMemory', 'vHost'];

const VMS_PER_HOST = 25;
const HOSTS_PER_CLUSTER = 16;
const VCPUS = [1, 2, 2, 2, 4, 4, 4, 8, 16];
const SYSTEMS = [
  'Microsoft Windows Server 2019 (64-bit)',
  'Ubuntu Linux (64-bit)',
  'Microsoft Windows 10 (64-bit)',
  'Other (64-bit)',
];

const placeOf = (hostIndex: number) => ({
  Cluster: `Cluster ${Math.floor(hostIndex / HOSTS_PER_CLUSTER)}`,
  Host: `esx${hostIndex}.example.com`,
});

function vmAt(index: number) {
  const vcpus = VCPUS[index % VCPUS.length];
  return vm(`server-${index}`, vcpus, 1024 * vcpus * (1 + (index % 5)), {
    ...placeOf(Math.floor(index / VMS_PER_HOST)),
    'OS according to the configuration file': SYSTEMS[index % SYSTEMS.length],
    'VM ID': `vm-${index}`,
    'VM UUID': `500b85c1-ef0d-37fb-6897-${index.toString(16).padStart(12, '0')}`,
  });
}

function recordAt(tab: string, index: number) {
  if (tab === 'vHost') return host('', placeOf(index));
  if (tab === 'vInfo') return vmAt(index);
  const { CPUs, Memory, ...identity } = vmAt(index);
  if (tab === 'vCPU') return { ...identity, CPUs, Overall: CPUs * (10 + (index % 220)) };
  return tab === 'vMemory' ? { ...identity, 'Size MiB': Memory, Consumed: Memory / 2 } : identity;
}

/** One column in ten has a text of its own in every row, as paths and dates do. */
function filler(column: number, index: number) {
  if (column % 10 === 0) return `[datastore${column}] server-${index}/server-${index}.vmx`;
  return column % 3 === 0 ? (index * column) % 100_003 : `value ${(index + column) % 7}`;
}

function* rows(tab: string, width: number, count: number) {
  const [header] = rowsOf([recordAt(tab, 0)]);
  const extras = Array.from({ length: width - header.length }, (_, column) => column);
  yield [...header, ...extras.map((column) => `Other ${column}`)];
  for (let index = 0; index < count; index++)
    yield [...Object.values(recordAt(tab, index)), ...extras.map((column) => filler(column, index))];
}

export function rvtoolsWorkbook(vms: number): Uint8Array {
  const tabs = Object.entries(WIDTHS).map(([tab, width]) => [
    tab,
    rows(tab, width, tab === 'vHost' ? vms / VMS_PER_HOST : vms),
  ]);
  return workbookOf(Object.fromEntries(tabs));
}
