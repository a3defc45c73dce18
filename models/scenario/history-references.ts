import { flatMap } from '../collections.ts';
import type { Issue, Path, Pool, Scenario, Series } from './types.ts';

function referencesIn({ vms, plan, measured }: Pool): { id: unknown; path: Path }[] {
  const ofGroups = (groups: Pool['vms'] | undefined, ...list: Path) =>
    (groups ?? []).map(({ history }, index) => ({ id: history, path: [...list, index, 'history'] }));
  return [
    ...ofGroups(vms, 'vms'),
    ...ofGroups(plan.vms, 'plan', 'vms'),
    ...ofGroups(plan.newVms, 'plan', 'newVms'),
    ...(plan.vmChanges ?? []).map(({ set = {} }, index) => ({
      id: 'history' in set ? set.history : undefined,
      path: ['plan', 'vmChanges', index, 'set', 'history'],
    })),
    { id: measured?.ready, path: ['measured', 'ready'] },
    { id: measured?.memory, path: ['measured', 'memory'] },
  ].filter(({ id }) => id !== undefined);
}

/** The scenario's series that these pools refer to. */
export function historyFor({ history }: Scenario, pools: Pool[]): Scenario['history'] {
  const ids = history && new Set(flatMap(pools, referencesIn).map(({ id }) => id));
  return history?.filter(({ id }) => ids?.has(id));
}

/** Pools that an edit took over from a `sound` scenario are not checked again. */
export function missingSeries({ pools, history }: Scenario, sound?: Scenario): Issue[] {
  const ids = new Set<unknown>(history?.map(({ id }) => id));
  return pools.flatMap((pool, index) =>
    pool === sound?.pools[index] && history === sound.history
      ? []
      : referencesIn(pool)
          .filter(({ id }) => !ids.has(id))
          .map(({ path }) => ({
            path: ['pools', index, ...path],
            message: 'must be the id of a series in "history". Remove it, or import the history again.',
          })),
  );
}

/** An id follows from a series' content, so one that the scenario has already is the same series. */
export function withSeries(scenario: Scenario, added: Series[] = []): Scenario {
  const all = new Map([...added, ...(scenario.history ?? [])].map((series) => [series.id, series]));
  return added.length > 0 ? { ...scenario, history: [...all.values()] } : scenario;
}
