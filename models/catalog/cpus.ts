import { memoize, required } from '../collections.ts';
import { quantile } from '../math.ts';
import rows from './data/cpus.json' with { type: 'json' };
import { GENERATIONS, GENERATION_IDS, type GenerationId } from './generations.ts';

/** One socket. */
export interface CpuShape {
  generation: GenerationId;
  cores: number;
  threadsPerCore: number;
  ghz: number;
}

export interface CatalogCpu extends CpuShape {
  model: string;
  tdpW: number | null;
  spec?: { ratePerSocket: number; results: number; url: string };
}

export interface Cpu extends CpuShape {
  name: string;
  /** Work per second of a core running one thread. Only ratios between CPUs have meaning. */
  coreSpeed: number;
  speedBasis: 'benchmark' | 'generation' | 'assumption';
}

export const CPU_CATALOG: CatalogCpu[] = rows.map((row) => ({
  ...row,
  generation: required(
    GENERATION_IDS.find((id) => id === row.generation),
    `generation ${row.generation}`,
  ),
}));

const matchKey = (model: string) =>
  model
    .toUpperCase()
    .replace(/\(R\)|\(TM\)|@.*|\b(INTEL|AMD|XEON|CPU|PROCESSOR|\d+-CORE)\b/g, '')
    .replace(/\s+/g, '');

const byModel = new Map(CPU_CATALOG.map((cpu) => [matchKey(cpu.model), cpu]));

/** Ignores letter case, spacing and the vendor's words, so that brand strings match. */
export const findCpu = memoize((model: string): CatalogCpu | undefined => byModel.get(matchKey(model)));

/** SPEC rates run on every thread; this assumed yield takes the second thread back out. */
const SPEC_SMT_YIELD = 1.25;
const TRUSTED_RESULT_COUNT = 3;
/** Assumed work per clock of generations without any benchmark, relative to one that has some. */
const UNBENCHMARKED: Partial<Record<GenerationId, [GenerationId, number]>> = {
  core2: ['sandy-bridge', 0.65],
  nehalem: ['sandy-bridge', 0.8],
  westmere: ['sandy-bridge', 0.85],
  unknown: ['skylake', 1],
};

const benchmarkSpeed = (cpu: CpuShape, ratePerSocket: number) =>
  ratePerSocket / cpu.cores / (cpu.threadsPerCore > 1 ? SPEC_SMT_YIELD : 1);

const speedPerGhz: (generation: GenerationId) => number = memoize((generation) => {
  const assumed = UNBENCHMARKED[generation];
  if (assumed) return speedPerGhz(assumed[0]) * assumed[1];
  const speeds = CPU_CATALOG.flatMap((cpu) =>
    cpu.generation === generation && cpu.spec ? [benchmarkSpeed(cpu, cpu.spec.ratePerSocket) / cpu.ghz] : [],
  );
  return quantile(speeds, 0.5);
});

function fromShape({ generation, cores, threadsPerCore, ghz }: CpuShape, name: string): Cpu {
  const speedBasis = UNBENCHMARKED[generation] ? 'assumption' : 'generation';
  return {
    name,
    generation,
    cores,
    threadsPerCore,
    ghz,
    coreSpeed: speedPerGhz(generation) * ghz,
    speedBasis,
  };
}

const fromCatalog = memoize((model: string): Cpu => {
  const entry = required(findCpu(model), `CPU ${model}`);
  const cpu = fromShape(entry, entry.model);
  return entry.spec && entry.spec.results >= TRUSTED_RESULT_COUNT
    ? { ...cpu, coreSpeed: benchmarkSpeed(entry, entry.spec.ratePerSocket), speedBasis: 'benchmark' }
    : cpu;
});

export function resolveCpu(cpu: string | CpuShape): Cpu {
  if (typeof cpu === 'string') return fromCatalog(cpu);
  return fromShape(cpu, `${GENERATIONS[cpu.generation].name} ${cpu.cores}-core ${cpu.ghz} GHz`);
}

/** How many cores of `to` do the work of one core of `from`. Only the clock of an unknown CPU is known. */
export function coreRatio(from: Cpu, to: Cpu): number {
  return from.generation === 'unknown' || to.generation === 'unknown'
    ? from.ghz / to.ghz
    : from.coreSpeed / to.coreSpeed;
}
