import { memo } from 'react';
import { sum } from '#models/math.ts';
import type { HostStripFacts } from '#models/wording';

const MOST_TILES = 32;
const [WIDTH, HEIGHT, PITCH] = [11, 16, 12];
const INSIDE = HEIGHT - 2;

const outlineAt = (x: number) =>
  `M${x + 2} .5h7q1.5 0 1.5 1.5v12q0 1.5-1.5 1.5h-7q-1.5 0-1.5-1.5v-12q0-1.5 1.5-1.5z`;
const hatchAt = (x: number) => `M${x + 1} 5l4-4m-4 9.5l9-9m-8.5 14l8.5-8.5m-3 8.5l3-3`;

/** Where each tile of each kind starts. A large pool is drawn to scale, and no kind of host vanishes. */
function placed(counts: number[]) {
  const scale = Math.min(1, MOST_TILES / sum(counts));
  let tiles = 0;
  const runs = counts.map((count) => Array.from({ length: Math.ceil(count * scale) }, () => PITCH * tiles++));
  return { runs, width: Math.max(0, PITCH * tiles - 1) };
}

interface Props extends Partial<Omit<HostStripFacts, 'caption' | 'tightest'>> {
  /** How high the tiles that run VMs are filled. */
  takenPct?: number;
  isOver?: boolean;
  label?: string;
}

/** Each kind is one path, since an element for each host would take a drag half its frame to paint. */
export const HostTiles = memo(function HostTiles(props: Props) {
  const { running = 0, spare = 0, toBuy = 0, sparesToBuy = 0, takenPct = 0, isOver, label } = props;
  const { runs, width } = placed([running, spare, toBuy - sparesToBuy, sparesToBuy]);
  const [owned = [], spares = [], bought = [], boughtSpares = []] = runs;
  const level = (INSIDE * Math.min(100, takenPct)) / 100;
  const fillAt = (x: number) => `M${x + 1} ${HEIGHT - 1}v-${level.toFixed(1)}h${WIDTH - 2}V${HEIGHT - 1}z`;
  const paths = {
    'tiles-filled': owned.map(fillAt),
    'tiles-filled is-to-buy': bought.map(fillAt),
    'tiles-hatched': [...spares, ...boughtSpares].map(hatchAt),
    'tiles-outlined': [...owned, ...spares].map(outlineAt),
    'tiles-outlined is-to-buy': [...bought, ...boughtSpares].map(outlineAt),
  };
  return (
    <svg
      className={isOver ? 'host-tiles is-over' : 'host-tiles'}
      width={width}
      height={HEIGHT}
      viewBox={`0 0 ${width} ${HEIGHT}`}
      preserveAspectRatio="none"
      role="img"
      aria-label={label}
    >
      {Object.entries(paths).map(
        ([className, parts]) =>
          parts.length > 0 && <path key={className} className={className} d={parts.join('')} />,
      )}
    </svg>
  );
});
