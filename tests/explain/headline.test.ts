import { describe, expect, it } from 'vitest';
import { resolve } from '#models/estate/resolve.ts';
import { sizeScenario } from '#models/sizing/size.ts';
import { basisRows } from '#models/wording/basis.ts';
import { cpuNote, offsetPct } from '#models/wording/cpu-note.ts';
import { headlineOf } from '#models/wording/headline.ts';
import { hostsPlot } from '#models/wording/hosts-plot.ts';
import { hostStrip } from '#models/wording/sketch.ts';
import { cpu, hosts, plain, pool, scenarioOf, sized, vms } from '../support/builders.ts';

const headlineIn = (scenario, names) =>
  headlineOf(
    scenario,
    sizeScenario(scenario).pools.filter(({ name }) => names?.includes(name) ?? true),
  );
const headlineFor = (...pools) => headlineIn(scenarioOf(...pools));
const tile = ({ tiles }, title) => tiles.find((each) => each.title === title);
const esxi = (rest) => ({
  name: 'VDI',
  platform: 'esxi',
  spareHosts: 0,
  assumptions: plain(),
  limits: { readyPct: 100 },
  plan: { htPolicy: 'one-per-core' },
  ...rest,
});

// 16 cores at a yield of 1.25 and an 80% limit carry 16 cores of demand, and 12.8 under SCAv1.
const cpuBound = (name, count, rest) =>
  pool(esxi({ name, hosts: [hosts(4)], vms: [vms('general', count, 1, 10)], ...rest }));
// 900 GiB within the limit hold two of these.
const memoryBound = (count, rest) =>
  esxi({ hosts: [hosts(2)], vms: [vms('general', count, 2, 10, { memoryGiB: 400 })], ...rest });
const tooWide = () => pool(esxi({ name: 'Wide', vms: [vms('general', 1, 24, 10)] }));

const UNSOLD = 'Skylake CPUs are taken to be no longer sold.';

describe('the headline', () => {
  it('says what to buy, the limit, and what the plan costs', () => {
    const { sentence, details } = headlineFor(cpuBound('VDI', 600));
    expect(sentence).toBe('Buy 1 host for VDI. CPU is the limit.');
    expect(details).toEqual([
      expect.stringMatching(/^The plan runs SCAv1, which costs 20% of its CPU capacity/),
      UNSOLD,
    ]);
  });

  it('says so when nothing has to be bought', () => {
    expect(headlineFor(cpuBound('VDI', 300)).sentence).toBe(
      'VDI fits, with 1 host left over. CPU is the limit.',
    );
    expect(headlineFor(cpuBound('A', 300), cpuBound('B', 500)).sentence).toBe(
      'Both pools fit, with no host to buy. B is nearest its limit, on CPU.',
    );
  });

  it('does not blame the plan for the nodes that a pool inside lacks', () => {
    // A host holds two nodes, and a node one pod: five nodes take three hosts, and seven take four.
    const inner = pool({
      name: 'Pods',
      platform: 'kubernetes',
      runsOn: 'below',
      spareHosts: 0,
      hosts: [hosts(5, cpu(2), { memoryGiB: 400 })],
      vms: [vms('general', 7, 1, 10, { memoryGiB: 300 })],
    });
    expect(headlineFor(pool(esxi({ id: 'below', hosts: [hosts(2)], vms: [] })), inner).details[0]).toBe(
      'Of the 2 hosts, 1 is needed today already and 1 is for the added nodes.',
    );
  });

  it('does not blame the plan for what is short today, or for growth', () => {
    expect(headlineFor(pool(memoryBound(5))).details[0]).toBe('The host is needed today already.');
    expect(headlineFor(cpuBound('VDI', 780)).details[0]).toBe(
      'Of the 3 hosts, 1 is needed today already and 2 are for the plan.',
    );
    // 50 cores of demand pass 51.2 in the second month, and reach 86.4.
    const growing = headlineFor(cpuBound('VDI', 500, { growthPctPerYear: 20 }));
    expect(growing.sentence).toBe('Buy 3 hosts for VDI. CPU is the limit in year 3.');
    expect(growing.details[0]).toBe('All 3 are for growth, from month 2.');
  });

  it('adds up pools, the largest purchase first, with the hosts that a plan already lists', () => {
    const listed = cpuBound('A', 600, { plan: { htPolicy: 'one-per-core', hosts: [hosts(5)] } });
    const headline = headlineFor(listed, cpuBound('B', 100), cpuBound('C', 780));
    expect(headline.sentence).toBe('Buy 4 hosts: 3 for C and 1 for A. CPU is the limit.');
    expect(tile(headline, 'Extra hosts')).toMatchObject({
      plan: '+4',
      notes: [expect.any(String), '12 today, 1 short; 16 in the plan'],
    });
  });

  it('says which pool runs which policy', () => {
    const off = cpuBound('B', 100, { plan: { htPolicy: 'off' } });
    expect(headlineFor(cpuBound('A', 100), off).details[0]).toMatch(
      /^The plan runs SCAv1 in A and HT off in B,/,
    );
  });

  it('names a pool that cannot fit, and still answers for the rest', () => {
    const headline = headlineFor(tooWide(), cpuBound('VDI', 600));
    expect(headline.verdict.status).toBe('stop');
    expect(headline.sentence).toBe(
      'Wide cannot fit on any number of its hosts, because of VM width. Buy 1 host for VDI. CPU is the limit.',
    );
    expect(tile(headline, 'Extra hosts').plan).toBe('+1');
  });

  it('never says "fits" over a stop', () => {
    const scenario = {
      ...scenarioOf(cpuBound('VDI', 100, { plan: {} })),
      planning: { isolate: ['vm-to-vm'] },
    };
    expect(headlineIn(scenario).sentence).toBe('The plan cannot go ahead as it stands. It lacks no hosts.');
  });

  describe('of a merge into a new pool', () => {
    const old = (name) => pool(memoryBound(3, { name, plan: { mergeInto: 'new' } }));
    const target = memoryBound(0, {
      id: 'new',
      name: 'New',
      isNew: true,
      hosts: [hosts(0, undefined, { memoryGiB: 2000 })],
      plan: {},
      vms: [],
    });
    const scenario = scenarioOf(old('A'), old('B'), pool(target));

    it('buys and retires, with figures for the hosts that are bought', () => {
      const headline = headlineIn(scenario);
      expect([headline.sentence, ...headline.details]).toEqual([
        'Buy 2 hosts and retire 4. Memory is the limit.',
        'A and B merge into New.',
        UNSOLD,
      ]);
      expect(tile(headline, 'Density')).toMatchObject({ baseline: '2', plan: '4' });
      expect(tile(headline, 'CPU ready').plan).toMatch(/\d/);
      // 2,400 GiB of 3,600, and 12 vCPUs on 64 and then 32 cores.
      expect(headline.limits.bars.find(({ name }) => name === 'Memory').text).toBe('67%');
      expect(headline.limits.ratio).toBe('0.2 → 0.4');
    });

    it('names the platform and the policy that the VMs move to', () => {
      const moved = { ...target, platform: 'kvm', plan: { htPolicy: 'off' } };
      expect(headlineIn(scenarioOf(old('A'), old('B'), pool(moved))).details).toEqual([
        'A and B merge into New, which runs KVM with SMT off.',
        UNSOLD,
      ]);
    });

    it('reads as merged for the old pools, and never as short for the new one', () => {
      expect(headlineIn(scenario, ['A']).sentence).toBe('A is merged into New. Retire its 2 hosts.');
      const { sentence, details } = headlineIn(scenario, ['New']);
      expect([sentence, ...details]).toEqual([
        'Buy 2 hosts for New. Memory is the limit.',
        'A and B merge into New.',
        UNSOLD,
      ]);
    });
  });

  it('names the fullest bar as what a pool with hosts left over is nearest to', () => {
    // On one host 400 GiB of 900 would decide. On eight, each host's own 10% of CPU outweighs 400 GiB of 7,200.
    const roomy = memoryBound(1, {
      hosts: [hosts(8)],
      assumptions: { ...plain(), hostOverheadPct: 10 },
      plan: {},
    });
    expect(headlineFor(pool(roomy)).sentence).toBe(
      'VDI fits, with 7 hosts left over. CPU is nearest its limit.',
    );
  });

  it('fills the tiles of a pool that needs all its hosts by the limit that the headline names', () => {
    // Seven VMs of 400 GiB take four hosts, though their data fills more of the disks than they do of the memory.
    const scenario = scenarioOf(
      pool(
        memoryBound(0, {
          platform: 'proxmox',
          storage: { kind: 'ceph' },
          hosts: [hosts(4, undefined, { storageTiB: 10 })],
          vms: [vms('general', 7, 2, 10, { memoryGiB: 400, storageGiB: 1500 })],
        }),
      ),
    );
    const { sentence, limits } = headlineIn(scenario);
    const taken = (name) => limits.bars.find((bar) => bar.name === name).planPct;
    expect(taken('Storage')).toBeGreaterThan(taken('Memory'));
    expect(sentence).toBe('VDI fits, with no host left over. Memory is the limit.');
    const [sizing] = sizeScenario(scenario).pools;
    expect(hostStrip(resolve(scenario).today.pools[0], sizing).tightest.text).toMatch(/^Memory/);
  });

  it('says what speaks against the hosts that it buys', () => {
    const old = { hosts: [hosts(2, 'Xeon E5-2670')], provisional: 'Hosts are missing.' };
    expect(headlineFor(pool(memoryBound(5, old))).details.slice(-2)).toEqual([
      'The export of VDI is incomplete, so today’s shortage may not be real.',
      'Sandy Bridge CPUs are taken to be no longer sold.',
    ]);
  });

  describe('of a pool that must survive losing a site', () => {
    // 30 cores of demand take two hosts in each site. 300 vCPUs run on 48 cores with a spare out, and on 32 with a site out.
    const twoSites = cpuBound('VDI', 300, { plan: {}, spareHosts: 1, zones: ['A', 'B'], spareZones: 1 });
    const scenario = scenarioOf(twoSites);

    it('says that the bars have a site out, and gives the ratio then', () => {
      expect(headlineIn(scenario).limits).toMatchObject({
        title: 'Of the limit, site out',
        ratio: '6.3 → 6.3 (site out 9.4)',
      });
    });

    it('draws the hosts of that site as spare', () => {
      const [sizing] = sizeScenario(scenario).pools;
      expect(hostStrip(resolve(scenario).today.pools[0], sizing)).toMatchObject({ running: 2, spare: 2 });
      expect(hostsPlot(scenario, scenario.pools[0]).bars[0]).toMatchObject({ workload: 2, spares: 2 });
    });
  });

  it('moves the CPU bar with the policy while memory decides the hosts', () => {
    const cpuBar = (htPolicy) =>
      headlineFor(pool(memoryBound(4, { plan: { htPolicy } }))).limits.bars[0].planPct;
    expect(cpuBar('one-per-core') / cpuBar('shared')).toBeCloseTo(1.25);
  });
});

it('has page one rest on the users and on the data at the horizon', () => {
  const sessions = { users: 20, userLoad: { profile: 'medium', concurrentPct: 80 }, storageGiB: 1024 };
  const scenario = scenarioOf(
    cpuBound('VDI', 0, { vms: [vms('rdsh', 10, 8, 20, sessions)], growthPctPerYear: 100 }),
  );
  // 10 TiB double three times.
  expect(Object.fromEntries(basisRows(scenario, sizeScenario(scenario)))).toMatchObject({
    Users: expect.stringMatching(/^250, with 200 at once on 10 VMs\./),
    Data: 'In year 3, 80.0 TiB on external storage, which is not in the purchase.',
  });
});

describe('the note on CPU', () => {
  it('shows the capacity lost, and the load at which CPU would bind, while memory is the limit', () => {
    // 0.8 cores of demand, on 40 cores of capacity today and 32 in the plan, of which 25.6 may be used.
    expect(cpuNote(sized(memoryBound(4)))).toMatch(
      /^CPU capacity −20%, likely −\d+% to −\d+% \(\+25% would make it up\)\. Utilization 2\.0% → 2\.5%\. CPU binds at 3,200% of this load\.$/,
    );
  });

  it('takes 43% more to offset a loss of 30%', () => {
    expect(offsetPct(30)).toBeCloseTo(42.86, 2);
  });
});
