const USUAL_SLOTS = 16;

/** A list for the limits to keep their results in. Growing one past its end takes a call into the runtime. */
export const emptySlots = (): unknown[] => Array(USUAL_SLOTS);
