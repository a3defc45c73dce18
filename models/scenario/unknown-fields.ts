import * as z from 'zod';
import { didYouMean } from './suggest.ts';
import type { Issue, Path } from './types.ts';

export const isRecord = (value: unknown): value is Record<PropertyKey, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function unknownFields(schema: z.core.$ZodType, value: unknown, path: Path = []): Issue[] {
  if (schema instanceof z.ZodOptional) return unknownFields(schema.unwrap(), value, path);
  if (schema instanceof z.ZodUnion)
    return schema.options.flatMap((option) => unknownFields(option, value, path));
  if (schema instanceof z.ZodArray && Array.isArray(value)) {
    return value.flatMap((item, index) => unknownFields(schema.element, item, [...path, index]));
  }
  if (!(schema instanceof z.ZodObject) || !isRecord(value)) return [];
  const shape: z.core.$ZodShape = schema.shape;
  return Object.entries(value).flatMap(([key, child]) => {
    const field = Object.hasOwn(shape, key) ? shape[key] : undefined;
    if (field) return unknownFields(field, child, [...path, key]);
    const message = `is not a known field, so it has no effect.${didYouMean(key, Object.keys(shape))}`;
    return { path: [...path, key], message };
  });
}
