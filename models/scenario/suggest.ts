import { distance } from 'fastest-levenshtein';

const LONGEST_WORD = 100;

/** A sentence naming the nearest known word, with a leading space, or nothing when none is near. */
export function didYouMean(word: string, known: readonly string[]): string {
  const typed = word.slice(0, LONGEST_WORD).toLowerCase();
  const [nearest] = known
    .map((candidate) => {
      const lower = candidate.toLowerCase();
      const isPart = typed.length > 3 && lower.includes(typed);
      return { candidate, edits: Math.min(distance(typed, lower), isPart ? 2 : Infinity) };
    })
    .toSorted((a, b) => a.edits - b.edits);
  return nearest && nearest.edits <= Math.max(2, typed.length / 3)
    ? ` Did you mean "${nearest.candidate}"?`
    : '';
}
