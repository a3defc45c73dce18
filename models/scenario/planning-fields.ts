/** The saved choices of the Compare and Plan views, spread into the scenario's schema. */
export const SCENARIO_PLANNING_FIELDS = {};
export const POOL_PLANNING_FIELDS = {};
export const VM_PLANNING_FIELDS = {};
