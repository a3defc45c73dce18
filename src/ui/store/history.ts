import { produce } from 'immer';
import { PLAN_RULES } from '#models/estate';
import {
  consistencyIssues,
  scenarioSchema,
  validateScenario,
  type Pool,
  type Scenario,
} from '#models/scenario';
import type { FileRef } from '../../host/types.ts';
import { apartFromLoadAndPolicy, apartFromSliders, areAlike } from './same-pools.ts';
import { staysValid } from './stays-valid.ts';
import { notify, poolsInScope, showing, useStore } from './store.ts';

const MOST_UNDO_STEPS = 100;

let currentGesture: object | null = null;
let lastGesture: object | null = null;

/** Edits made under one token are one undo step. A token needs no end, so a lost pointer-up cannot stall history. */
export function withinGesture(token: object, change: () => void): void {
  currentGesture = token;
  try {
    change();
  } finally {
    currentGesture = null;
  }
}

/** Takes back the edits made under a token, if they are the last ones, and leaves no step to redo. */
export function abandonGesture(token: object): void {
  if (token === lastGesture) stepBack([]);
}

const continuesGesture = () => currentGesture !== null && currentGesture === lastGesture;

/** The scenario without the gesture's edits so far, for an edit on which half-typed text would leave its mark. */
export function beforeGesture(): Scenario {
  const { scenario, past } = useStore.getState();
  return (continuesGesture() && past.at(-1)) || scenario;
}

function isStillSound(next: Scenario, sound: Scenario): boolean {
  if (!staysValid(scenarioSchema, next, sound)) return false;
  // No load or policy can break a reference, and no slider the plan's rules, whose check resolves the whole estate.
  if (next.history === sound.history && areAlike(sound.pools, next.pools, apartFromLoadAndPolicy))
    return true;
  return (
    consistencyIssues(next, sound).length === 0 &&
    (areAlike(sound.pools, next.pools, apartFromSliders) || PLAN_RULES.issuesOf(next).length === 0)
  );
}

function refusalsOf(next: Scenario, sound: Scenario): string[] {
  if (isStillSound(next, sound)) return [];
  const result = validateScenario(next, PLAN_RULES);
  return result.ok ? [] : result.errors;
}

/** Makes `next` the scenario as one undo step, unless it could not be saved and opened again. */
export function commit(next: Scenario): void {
  const { scenario, past } = useStore.getState();
  if (next === scenario) return;
  const refusals = refusalsOf(next, scenario);
  if (refusals.length > 0)
    return notify({ kind: 'error', title: 'That change was not made.', lines: refusals });
  const continues = continuesGesture();
  lastGesture = currentGesture;
  useStore.setState({
    ...showing(next),
    past: continues ? past : [...past, scenario].slice(-MOST_UNDO_STEPS),
    future: [],
  });
}

export const edit = (recipe: (draft: Scenario) => unknown): void =>
  commit(produce(useStore.getState().scenario, (draft) => void recipe(draft)));

function editPools(ids: string[], recipe: (draft: Pool) => unknown): void {
  const { pools } = useStore.getState().scenario;
  const wanted = new Set(ids);
  const edited = pools.map((pool) =>
    wanted.has(pool.id) ? produce(pool, (draft) => void recipe(draft)) : pool,
  );
  if (edited.some((pool, index) => pool !== pools[index]))
    commit({ ...useStore.getState().scenario, pools: edited });
}

export const editPool = (id: string, recipe: (draft: Pool) => unknown): void => editPools([id], recipe);

/** Edits every pool that the sliders act on. */
export const editScope = (recipe: (draft: Pool) => unknown): void =>
  editPools(
    poolsInScope(useStore.getState()).map((pool) => pool.id),
    recipe,
  );

function stepBack(future: Scenario[]): void {
  const { past } = useStore.getState();
  const previous = past.at(-1);
  lastGesture = null;
  if (previous) useStore.setState({ ...showing(previous), past: past.slice(0, -1), future });
}

export function undo(): void {
  const { scenario, future } = useStore.getState();
  stepBack([scenario, ...future]);
}

export function redo(): void {
  const { scenario, past, future } = useStore.getState();
  const [next, ...later] = future;
  lastGesture = null;
  if (next) useStore.setState({ ...showing(next), past: [...past, scenario], future: later });
}

/** Starts afresh with another scenario. Call `mayDiscard` first. */
export function load(
  scenario: Scenario,
  { file = null, isSaved }: { file?: FileRef | null; isSaved: boolean },
): void {
  lastGesture = null;
  useStore.setState({
    scenario,
    saved: isSaved ? scenario : null,
    file,
    opened: useStore.getState().opened + 1,
    past: [],
    future: [],
    poolId: null,
    group: null,
    scope: 'all',
    tickedIds: [],
    notice: null,
  });
}
