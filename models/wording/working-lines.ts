import { fixed, rounded } from './format.ts';

export interface WorkingStep {
  title: string;
  lines: { label: string; sum: string; result: string; isDetail?: true }[];
}
export type Line = WorkingStep['lines'][number];

export const cores = (value: number) => `${fixed(value, 1)} cores`;

/** Of VMs or vCPUs. A mean over hosts can be a fraction. */
export const meanNumber = (value: number): string =>
  value < 10 ? rounded(Number(value.toPrecision(2))) : fixed(value);
