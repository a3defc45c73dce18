const MODULUS = 2147483647;

/** Park and Miller's minimal standard generator: numbers strictly between 0 and 1. */
export function seededRandom(seed: number): () => number {
  let state = (seed * 7919) % MODULUS || 1;
  return () => {
    state = (state * 48271) % MODULUS;
    return state / MODULUS;
  };
}
