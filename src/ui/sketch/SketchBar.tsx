import { counted } from '#models/wording';
import { useStore } from '../store/store.ts';
import { EstateLine } from './EstateLine.tsx';
import { FormSwitch } from './FormSwitch.tsx';
import { HostTiles } from './HostTiles.tsx';
import { TickedActions } from './Ticks.tsx';

export function SketchBar() {
  const tickedIds = useStore((state) => state.tickedIds);
  return (
    <div className="sketch-bar">
      {tickedIds.length > 0 ? (
        <div className="toolbar">
          <p>{counted(tickedIds.length, 'pool')} ticked</p>
          <TickedActions ids={tickedIds} />
        </div>
      ) : (
        <>
          <EstateLine />
          <span className="legend" aria-hidden>
            <HostTiles running={1} takenPct={60} /> Share of the tightest limit
            <HostTiles spare={1} /> Spare
            <HostTiles toBuy={1} takenPct={60} /> To buy
            <span className="mix-bar">
              {[0, 1, 2, 3].map((width) => (
                <span key={width} className={`width-${width}`} />
              ))}
            </span>
            Narrow to wide VMs
          </span>
        </>
      )}
      <FormSwitch />
    </div>
  );
}
