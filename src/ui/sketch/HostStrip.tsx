import type { GroupRef } from '#models/estate';
import type { HostStripFacts } from '#models/wording';
import { inspectGroup } from '../store/store.ts';
import { HostTiles } from './HostTiles.tsx';

interface Props {
  facts: HostStripFacts;
  /** The group that a click opens. */
  place: GroupRef;
  isSelected: boolean;
  onClick: () => void;
}

export function HostStrip({ facts, place, isSelected, onClick }: Props) {
  const { caption, tightest, ...counts } = facts;
  return (
    <button
      className="quiet host-row"
      aria-pressed={isSelected}
      title={caption}
      onClick={() => {
        onClick();
        inspectGroup(place);
      }}
    >
      <span className="host-line">
        <HostTiles
          {...counts}
          takenPct={Math.round(tightest?.takenPct ?? 0)}
          isOver={tightest?.isOver}
          label={`${counts.running} running, ${counts.spare} spare, ${counts.toBuy} to buy`}
        />
        <span className={tightest?.isOver ? 'host-fill bad' : 'host-fill'}>{tightest?.text}</span>
      </span>
      <span className="host-caption">{caption}</span>
    </button>
  );
}
