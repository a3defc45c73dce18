import * as z from 'zod';
import { memoizeWeakly } from '#models/collections.ts';

const withoutElements = memoizeWeakly((list: z.ZodArray) =>
  list.clone({ ...list.def, element: z.unknown() }),
);

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;

/** Whether `value` meets a schema that `sound` met. Only what differs is parsed, since this runs at every move of a slider. */
export function staysValid(schema: z.core.$ZodType, value: unknown, sound: unknown): boolean {
  if (value === sound) return true;
  if (schema instanceof z.ZodOptional)
    return value === undefined || staysValid(schema.unwrap(), value, sound);
  if (schema instanceof z.ZodArray && Array.isArray(value) && Array.isArray(sound)) {
    const known = new Set<unknown>(sound);
    return (
      withoutElements(schema).safeParse(value).success &&
      value.every((item, index) => known.has(item) || staysValid(schema.element, item, sound[index]))
    );
  }
  if (schema instanceof z.ZodObject && !schema.def.checks?.length && isObject(value) && isObject(sound)) {
    const shape: z.core.$ZodShape = schema.shape;
    for (const key in shape) {
      const [field, after, before] = [shape[key], Reflect.get(value, key), Reflect.get(sound, key)];
      if (after !== before && field && !staysValid(field, after, before)) return false;
    }
    return true;
  }
  return z.safeParse(schema, value).success;
}
