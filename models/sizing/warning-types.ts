import type { GenerationId, HtPolicy, MitigationId } from '../catalog/index.ts';

/** What qualifies one side's figures. `cpu` and `group` are names. */
export type Warning =
  | { code: 'no-host-left'; spares: number }
  | { code: 'vm-too-wide'; group: string; vcpus: number; offeredCpus: number; onlyOnCpu: string | null }
  | { code: 'vm-too-large'; group: string; memoryGiB: number }
  | { code: 'vm-too-busy'; group: string; limitPct: number; inOwnBusyHours: boolean }
  /** `runs` is null on a CPU with one thread per core. */
  | { code: 'policy-has-no-effect'; cpu: string; asked: HtPolicy; runs: HtPolicy | null }
  | { code: 'pods-pending'; pods: number }
  | { code: 'demand-unserved'; unservedPct: number; cause: 'saturated' | 'single-thread' | 'pool-below' }
  | { code: 'inherited-loss'; lossPct: number }
  | { code: 'core-scheduling-uncertain' }
  | { code: 'unknown-cpu'; generation: GenerationId }
  | { code: 'mitigation-has-no-effect'; mitigations: MitigationId[] }
  | { code: 'vm-spans-numa'; group: string }
  | { code: 'counter-alarm'; counterPct: number; alarmPct: number }
  /** `demand` is a CPU-use test that release 0.1 fitted. */
  | {
      code: 'calibration-not-reached';
      figure: 'ready' | 'throughput' | 'cpu-use' | 'demand';
      measuredPct: number;
      modelledPct: number;
    };

export type WarningCode = Warning['code'];
