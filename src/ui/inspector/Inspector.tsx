import './inspector.css';
import { findHosts, findVms } from '../edits/groups.ts';
import { inspectPool, selectedPool, useStore, type State } from '../store/store.ts';
import { usePoolSettings } from '../store/use-pool-settings.ts';
import { HostFields } from './HostFields.tsx';
import { PoolFields } from './PoolFields.tsx';
import { VmFields } from './VmFields.tsx';

const selected = (state: State) => [selectedPool(state) ?? []].flat();

export function Inspector() {
  const [pool] = usePoolSettings(selected);
  const place = useStore((state) => state.group);
  if (!pool) return null;
  const isHere =
    place?.poolId === pool.id && (place.side === 'baseline' || pool.plan[place.list] !== undefined);
  const hosts = isHere && place.list === 'hosts' ? findHosts(pool, place) : undefined;
  const vms = isHere && place.list === 'vms' ? findVms(pool, place) : undefined;
  if (!place || !(hosts ?? vms)) return <PoolFields key={pool.id} pool={pool} />;
  return (
    <div key={[pool.id, place.side, place.list, place.id].join()} className="fields">
      <p className="user-text">
        <button className="link" onClick={() => inspectPool(pool.id)}>
          {pool.name}
        </button>
        <span className="muted">
          {' '}
          › {hosts ? 'host group' : 'VM group'}
          {place.side === 'plan' && ', in the plan only'}
        </span>
      </p>
      {hosts && <HostFields pool={pool} place={place} group={hosts} />}
      {vms && <VmFields pool={pool} place={place} group={vms} />}
    </div>
  );
}
