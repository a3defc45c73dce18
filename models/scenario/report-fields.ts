import * as z from 'zod';
import { oneOf, text } from './field-types.ts';

/** What may follow page one, in the order printed. */
export const REPORT_SECTIONS = [
  'pools',
  'policies',
  'planning',
  'settings',
  'working',
  'assumptions',
  'sign-off',
] as const;
export type ReportSection = (typeof REPORT_SECTIONS)[number];
export const DEFAULT_REPORT_SECTIONS = REPORT_SECTIONS.filter((section) => section !== 'working');

export const PAPERS = ['A4', 'Letter'] as const;
export const MAX_LOGO_BYTES = 500_000;

// Embedded, so that a scenario is self-contained; never a URL, which the report would have to fetch.
const logo = text(Math.ceil(MAX_LOGO_BYTES * 1.4)).regex(/^data:image\/(png|jpeg);base64,[A-Za-z0-9+/]+=*$/, {
  error: 'must be a PNG or JPEG image as a data: URL.',
});

export const reportOptions = z.looseObject({
  paper: oneOf(PAPERS).optional(),
  sections: z.array(oneOf(REPORT_SECTIONS)).optional(),
  logo: logo.optional(),
});
