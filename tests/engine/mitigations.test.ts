import { describe, expect, it } from 'vitest';
import { GUEST, changePct, cpu, hosts, plain, sized, vms, warningCodes } from '../support/builders.ts';

function addedCpuPct(
  mitigations,
  generation,
  { group = {}, coefficients = {}, plan = {}, platform = 'kvm' } = {},
) {
  const sizing = sized({
    platform,
    hosts: [hosts(1, cpu(16, generation))],
    vms: [vms('general', 4, 2, 50, group)],
    plan: { mitigations, ...plan },
    assumptions: plain(coefficients),
  });
  return changePct(sizing.baseline.utilizationPct, sizing.plan.utilizationPct);
}

describe('a mitigation', () => {
  it.each([
    ['guest-meltdown', 'skylake', ['cascade-lake', 'zen2']],
    ['guest-mds', 'broadwell', ['cascade-lake', 'ice-lake', 'sapphire-rapids', 'zen3']],
    ['host-mds', 'skylake', ['cascade-lake', 'ice-lake', 'zen3']],
    ['guest-retbleed', 'skylake', ['broadwell', 'ice-lake', 'zen3']],
    ['guest-retbleed', 'zen2', ['zen4']],
    ['guest-srso', 'zen3', ['skylake']],
    ['guest-bhi', 'sapphire-rapids', ['skylake', 'zen4']],
    ['guest-its', 'cascade-lake', ['sapphire-rapids']],
    ['guest-tsa', 'zen5', ['zen2']],
    ['host-l1d-flush-always', 'haswell', ['cascade-lake', 'zen1']],
    ['host-vmscape', 'zen4', ['ice-lake']],
  ])('%s costs on %s, and not on %j', (id, affected, spared) => {
    expect(addedCpuPct([id], affected)).toBeGreaterThan(0.1);
    expect(addedCpuPct([id], 'unknown')).toBeGreaterThan(0.1);
    for (const generation of spared) expect(addedCpuPct([id], generation)).toBe(0);
  });

  it('that does nothing says so', () => {
    const { plan } = sized({ hosts: [hosts(1, cpu(16, 'zen3'))], plan: { mitigations: GUEST } });
    expect(plan.warnings).toContainEqual({
      code: 'mitigation-has-no-effect',
      message: expect.stringMatching(/: Meltdown \(KPTI\)\.$/),
    });
    expect(warningCodes(sized({ plan: { mitigations: GUEST } }).plan)).not.toContain(
      'mitigation-has-no-effect',
    );
  });

  it('costs its cycles times how often it runs', () => {
    const coefficients = {
      'general.kernelEntries': 100,
      'mitigation.virtualFactor': 1.2,
      'entry.kpti': 500,
      'general.vmExits': 10,
      'exit.l1dFlush': 2000,
      'exit.l1dConditionalShare': 0.25,
      'exit.l1dOldMicrocode': 2,
    };
    const added = (mitigations, rest) => addedCpuPct(mitigations, 'skylake', { coefficients, ...rest });
    expect(added(['guest-meltdown'])).toBeCloseTo(6);
    expect(added(['guest-meltdown'], { platform: 'bare-metal' })).toBeCloseTo(5);
    expect(added(['host-l1d-flush-cond'])).toBeCloseTo(0.5);
    expect(added(['host-l1d-flush-cond', 'host-l1d-flush-always'])).toBeCloseTo(2);
    expect(added(['host-l1d-flush-always'], { plan: { oldMicrocode: true } })).toBeCloseTo(4);
    expect(added(['guest-meltdown', 'host-l1d-flush-always'])).toBeCloseTo(8);
    // 500,000 calls of 500 cycles, against the 2.5 billion cycles that the VM uses.
    expect(added(['guest-meltdown'], { group: { syscallsPerSecond: 500_000 } })).toBeCloseTo(10);
  });

  it('of the host is free where there is no hypervisor, or no microcode for it', () => {
    expect(addedCpuPct(['host-l1d-flush-always'], 'skylake', { platform: 'bare-metal' })).toBe(0);
    expect(addedCpuPct(['host-vmscape'], 'skylake', { platform: 'esxi' })).toBe(0);
    expect(addedCpuPct(['host-mds'], 'skylake', { plan: { oldMicrocode: true } })).toBe(0);
  });

  it('for Retbleed is free once the guest runs IBRS', () => {
    const withIbrs = (mitigations) => addedCpuPct(mitigations, 'skylake', { group: { ibrs: true } });
    expect(withIbrs(['guest-spectre-v2', 'guest-retbleed'])).toBe(withIbrs(['guest-spectre-v2']));
  });

  it('is priced for each group by its own system', () => {
    const utilization = (...groups) =>
      sized({
        hosts: [hosts(1, cpu(16, 'ivy-bridge'))],
        vms: groups,
        plan: { mitigations: GUEST },
        assumptions: plain(),
      }).plan.utilizationPct;
    const [linux, windows] = ['linux', 'windows'].map((os) => vms('general', 4, 2, 50, { os }));
    // Windows has no PCID before Haswell.
    expect(utilization(windows)).toBeGreaterThan(utilization(linux));
    expect(utilization(linux, windows)).toBeCloseTo(utilization(linux) + utilization(windows), 9);
  });

  it('lowers the useful work of a saturated host, and leaves that of a quiet one', () => {
    const coefficients = { 'general.kernelEntries': 500, 'mitigation.virtualFactor': 1, 'entry.kpti': 500 };
    const delivered = (count) =>
      sized({
        vms: [vms('general', count, 1, 50)],
        plan: { mitigations: ['guest-meltdown'] },
        assumptions: plain(coefficients),
      }).plan.deliveredCores;
    expect(delivered(8)).toBeCloseTo(4);
    expect(delivered(80)).toBeCloseTo(20 / 1.25);
  });
});
