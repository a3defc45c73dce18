import type { GenerationId, PlatformId, StorageSchemeId } from '../catalog/index.ts';
import type { HistoryDoubt } from '../demand/index.ts';
import type { Limit, Overload } from '../limits/index.ts';
import type { HostGroup } from '../scenario/index.ts';
import type { SecurityFinding } from '../security/index.ts';
import type { Warning } from './warning-types.ts';

/** `stop`: the plan cannot be carried out, or misses a requirement, even with the purchase made. `check`: look first. */
export type Severity = 'stop' | 'check';

/** What blocks or qualifies the plan of one pool. `groups` and `pools` are names. */
export type SizingFinding = { severity: Severity } & (
  | {
      code: 'does-not-fit';
      limit: Limit;
      withZoneOut: boolean;
      onlyAfterYears: number | null;
      causes: Warning[];
      /** Another of the pool's host groups, if adding those would do. */
      otherShape: { added: HostGroup; instead: HostGroup; extraHosts: number } | null;
    }
  | {
      code: 'too-many-hosts';
      hosts: number;
      clusters: number;
      mostHosts: number;
      storage: StorageSchemeId | null;
    }
  | { code: 'storage-unavailable'; storage: StorageSchemeId }
  | { code: 'storage-unknown'; storage: StorageSchemeId; lacks: 'capacity' | 'data' }
  | { code: 'storage-cannot-rebuild'; storage: StorageSchemeId; fewestHosts: number }
  | { code: 'zone-loss-breaks'; limit: Limit }
  | { code: 'too-few-zones' }
  | { code: 'no-spare' }
  | { code: 'too-few-hosts-for-ha'; hosts: number; fewestHosts: number }
  | { code: 'too-wide-for-some-hosts'; groups: string[] }
  | { code: 'as-wide-as-host'; groups: string[]; cores: number }
  | ({ code: 'hosts-overloaded'; inYear: number | null; isBought: boolean } & Overload)
  | { code: 'busy-today'; today: PlatformId; counterPct: number; utilizationPct: number }
  | { code: 'high-vcpu-ratio'; vcpuPerCore: number; today: number | null }
  | { code: 'cpu-not-sold'; generation: GenerationId; hosts: number }
  | { code: 'too-many-sockets'; cpu: string; sockets: number; mostSockets: number }
  | { code: 'mixed-cpu-vendors' }
  | { code: 'zone-cover-lost' | 'guests-rebuilt'; pools: string[] }
  | { code: 'load-is-instant'; share: number; holdsToLoadPct: number | null }
  | HistoryDoubt
  | { code: 'provisional'; note: string }
  | { code: 'warning'; warning: Warning }
);

export type PlanFinding = SizingFinding | { code: 'security'; severity: Severity; security: SecurityFinding };
