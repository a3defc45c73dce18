import type { ReportData } from '../report-data.ts';

export const PlanningSections = (_props: { report: ReportData }) => null;
