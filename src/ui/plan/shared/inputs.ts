import { useMemo } from 'react';
import { useShallow } from 'zustand/shallow';
import { choicesOf, partOf, type Choices, type Planning } from '#models/planning';
import { historyFor, withIdsRetired, type Pool, type Scenario } from '#models/scenario';
import { setField } from '../../edits/fields.ts';
import { edit } from '../../store/history.ts';
import { usePaced } from '../../store/paced.ts';
import { poolsInScope, useStore } from '../../store/store.ts';
import type { Scoped } from './planning.worker.ts';

/** The scenario without what no search reads, so that naming the customer does not start one again. */
export function useSearchedScenario(): Scenario {
  const planning = usePaced(
    useShallow(({ scenario }): Planning => {
      const {
        report: _report,
        applied: _applied,
        alternatives: _alternatives,
        ...read
      } = scenario.planning ?? {};
      return read;
    }),
  );
  const rest = usePaced(
    useShallow(({ scenario }) => {
      const {
        planning: _planning,
        report: _report,
        savedResults: _saved,
        notes: _notes,
        customer: _customer,
        author: _author,
        ...read
      } = scenario;
      return { ...read, name: '' };
    }),
  );
  const alternatives = usePaced(({ scenario }) => scenario.planning?.alternatives);
  // Nothing that a search makes may take an id that a saved alternative has.
  const { idsRetiredUpTo } = useMemo(
    () => (alternatives ? withIdsRetired({ ...rest, planning: { alternatives } }) : rest),
    [rest, alternatives],
  );
  return useMemo(() => ({ ...rest, planning, idsRetiredUpTo }), [rest, planning, idsRetiredUpTo]);
}

/** With the pools that the sliders act on. */
export function useScoped(): Scoped {
  const scenario = useSearchedScenario();
  const poolIds = useStore(useShallow((state) => poolsInScope(state).map((pool) => pool.id)));
  return useMemo(() => ({ scenario, poolIds }), [scenario, poolIds]);
}

/** The same without the rest of the estate, which takes a quick search longer to receive than to run. */
export function useScopedPart(): Scoped {
  const { scenario, poolIds } = useScoped();
  return useMemo(() => {
    const part = partOf(scenario, poolIds);
    return { scenario: { ...part, history: historyFor(part, part.pools) }, poolIds };
  }, [scenario, poolIds]);
}

/** The pool that runs the selected one's VMs in the plan. */
export const usePlannedPool = (): Pool | undefined =>
  usePaced(({ scenario, pool }) => scenario.pools.find(({ id }) => id === pool?.plan.mergeInto) ?? pool);

export const useChoices = (): Choices =>
  choicesOf({ planning: useStore((state) => state.scenario.planning) });

export const currentScenario = (): Scenario => useStore.getState().scenario;

export const choose = <Key extends keyof Planning>(key: Key, value: Planning[Key]): void =>
  edit((scenario) => setField((scenario.planning ??= {}), key, value));

type Part = 'prices' | 'growth' | 'design' | 'rollout';

/** Sets one field of a part of the choices, or removes it for `undefined`. */
export function chooseIn<Name extends Part, Key extends keyof NonNullable<Planning[Name]>>(
  name: Name,
  key: Key,
  value: NonNullable<Planning[Name]>[Key] | undefined,
): void {
  edit((scenario) => {
    const planning = (scenario.planning ??= {});
    const part: Planning[Name] = (planning[name] ??= {});
    if (part) setField(part, key, value);
  });
}

/** The list with the item in it or not, in the order of `all`. */
export const toggled = <T>(all: readonly T[], chosen: readonly T[], item: T, isOn: boolean): T[] =>
  all.filter((each) => (each === item ? isOn : chosen.includes(each)));
