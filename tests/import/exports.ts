// A small estate whose totals are worked out by hand in TOTALS, as each tool would export it.

export const GOLD = 'Intel(R) Xeon(R) Gold 6130 CPU @ 2.10GHz';
const WINDOWS = 'Microsoft Windows Server 2019 (64-bit)';
const LINUX = 'Red Hat Enterprise Linux 9 (64-bit)';
const VCENTER = 'vc01.example.com';

export const SECRETS = ['AB1CD-2EF3G-HIJ45-KL6MN-7OP8Q', 'CZJ1234XYZ', '10.20.30.40', 'example.com'];

/** The first record's keys are the header. */
export const rowsOf = (records) => [
  Object.keys(records[0]),
  ...records.map((record) => Object.values(record)),
];

export const csvOf = (rows, delimiter = ',') =>
  rows
    .map((row) =>
      row.map((value) => (String(value).includes(delimiter) ? `"${value}"` : value)).join(delimiter),
    )
    .join('\r\n') + '\r\n';

export const vm = (name, cpus, memory, more = {}) => ({
  VM: name,
  Powerstate: 'poweredOn',
  Template: 'False',
  'SRM Placeholder': 'False',
  CPUs: cpus,
  Memory: memory,
  'Primary IP Address': SECRETS[2],
  Datacenter: 'Zürich',
  Cluster: 'Prod',
  Host: 'esx1.example.com',
  'OS according to the configuration file': LINUX,
  'VI SDK Server': VCENTER,
  ...more,
});

export const host = (name, more = {}) => ({
  Host: name,
  Datacenter: 'Zürich',
  Cluster: 'Prod',
  'CPU Model': GOLD,
  Speed: 2095,
  'HT Available': 'True',
  'HT Active': 'True',
  '# CPU': 2,
  'Cores per CPU': 16,
  '# Cores': 32,
  'CPU usage %': 25,
  '# Memory': 393_216,
  'Assigned License(s)': SECRETS[0],
  'ESX Version': 'VMware ESXi 7.0.3 build-20036589',
  'Serial number': SECRETS[1],
  'VI SDK Server': VCENTER,
  ...more,
});

const windows = { 'OS according to the configuration file': WINDOWS };
const onSecond = { Host: 'esx2.example.com' };
const inLab = { Cluster: 'Lab', Host: 'esx3.example.com' };

export const VMS = [
  vm('web-1', 4, 8192),
  vm('web-2', 4, 8192, onSecond),
  vm('app-1', 8, 16_384, windows),
  vm('app-2', 8, 32_768, { ...windows, ...onSecond }),
  vm('payroll-sql', 24, 131_072, windows),
  vm('cache', 16, 262_144, onSecond),
  vm('build', 6, 6000, inLab),
  vm('retired', 2, 4096, { Powerstate: 'poweredOff' }),
  vm('gold-image', 2, 4096, { Powerstate: 'poweredOff', Template: 'True' }),
  vm('replica', 4, 4096, { Powerstate: 'poweredOff', 'SRM Placeholder': 'True' }),
  vm('orphan', undefined, undefined),
];

export const HOSTS = [
  host('esx1.example.com', { 'CPU usage %': 37.5 }),
  host('esx2.example.com', { 'CPU usage %': 12.5 }),
  host('esx3.example.com', { Cluster: 'Lab', 'CPU usage %': 10 }),
];

export const TOTALS = { hosts: 3, cores: 96, vms: 7, vcpus: 70, memoryMiB: 464_752 };

export const rvtoolsSheets = (vms = VMS, hosts = HOSTS) => ({ vInfo: rowsOf(vms), vHost: rowsOf(hosts) });

export const liveOpticsSheets = () => {
  const place = { Datacenter: 'DC', vCenter: VCENTER };
  const esx = (name, cluster) => ({
    'Host Name': name,
    ...place,
    Cluster: cluster,
    OS: 'VMware ESXi 8.0.2 build-22380479',
    'Serial No': SECRETS[1],
    'CPU Sockets': 2,
    'CPU Cores': 40,
    'CPU Description': 'Intel(R) Xeon(R) Gold 6248 CPU @ 2.50GHz',
    'Net Clock Speed (GHz)': 99.76,
    'CPU Clock Speed (GHz)': 2.494,
    'CPU Threads': 80,
    'Memory (KiB)': 536_870_912,
    IP1: SECRETS[2],
  });
  const load = (name, cluster, ghz) => ({
    Host: name,
    ...place,
    Cluster: cluster,
    'Peak CPU %': 35.28,
    'Peak CPU (GHz)': 2 * ghz,
    'Average CPU %': 17.64,
    'Average CPU (GHz)': ghz,
  });
  const guest = (id, cpus, hostName, cluster, more = {}) => ({
    'MOB ID': id,
    'VM Name': 'twin',
    IsRunning: 'TRUE',
    'Power State': 'poweredOn',
    'VM OS': LINUX,
    'Virtual CPU': cpus,
    'Provisioned Memory (Bytes)': 0,
    'Provisioned Memory (MiB)': 16_384,
    'Consumed Memory (MiB)': 4096,
    'Consumed Memory (Bytes)': 0,
    Template: 'FALSE',
    ...place,
    Cluster: cluster,
    Host: hostName,
    ...more,
  });
  const usage = (id, ghz) => ({
    'VM Name': 'twin',
    'MOB ID': id,
    'Peak vCPU %': 99,
    'Average vCPU %': 1,
    'Average vCPU (GHz)': ghz,
  });
  return {
    Details: [['Project Name', 'Refresh']],
    'ESX Hosts': rowsOf([esx('a.example.com', 'Main'), esx(SECRETS[2], '')]),
    'ESX Performance': rowsOf([load('a.example.com', 'Main', 17.598), load(SECRETS[2], '', 17.598)]),
    VMs: rowsOf([
      guest('vm-1', 8, 'a.example.com', 'Main'),
      guest('vm-2', 16, 'a.example.com', 'Main'),
      guest('vm-3', 12, SECRETS[2], ''),
      guest('vm-4', 2, SECRETS[2], '', { Template: 'TRUE' }),
    ]),
    'VM Performance': rowsOf([usage('vm-2', 4.988), usage('vm-3', 14.964), usage('vm-1', 9.976)]),
  };
};

export const node = (name, cpu, allocatable) => ({
  metadata: { name },
  status: {
    capacity: { cpu },
    allocatable: { pods: '110', ...allocatable },
    addresses: [{ address: SECRETS[2] }],
  },
});

export const requesting = (cpu, memory?, more = {}) => ({
  resources: { requests: { cpu, memory } },
  ...more,
});

export const pod = (name, spec, phase = 'Running') => ({
  metadata: { name },
  spec: { nodeName: 'n1', ...spec },
  status: { phase },
});
