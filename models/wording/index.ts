// Every sentence, label and table, made from typed results,
// so that the screen, the PDF and the terminal cannot differ.
export {
  ACCURACY_NOTE,
  READY_EVIDENCE_NOTE,
  RECORD,
  SPEC_NOTICE,
  accuracyOf,
  accuracyTable,
  errorUnitOf,
  evidencePlot,
  evidenceSubject,
  evidenceTable,
} from './accuracy.ts';
export { basisRows } from './basis.ts';
export {
  calibrationNotes,
  historyFitText,
  readyCalibrationNote,
  testCalibrationNote,
} from './calibration-notes.ts';
export { changesSinceSaved } from './changes-since-saved.ts';
export {
  coefficientsInEstate,
  coefficientsOf,
  coefficientsUsed,
  provenance,
  rangeText,
  sourcesBehind,
} from './coefficients-used.ts';
export { cpuNote } from './cpu-note.ts';
export {
  CEILING_NOTE,
  DESIGN_STORAGE_NAMES,
  designGoalName,
  designProblems,
  designSummary,
  designWords,
} from './designs.ts';
export { exposureReason } from './exposure-reason.ts';
export { exposureFootnote, exposureTable, type ExposureCell } from './exposure-table.ts';
export { figureRows, publishedNote, warningLines } from './figure-rows.ts';
export { findingGroups } from './finding-groups.ts';
export { STATUS_NAMES, findingLines, findingsCount, wordedFinding } from './findings.ts';
export { costInBrief, findingsInBrief, purchaseInBrief, type CostInBrief } from './first-page.ts';
export { NO_FIGURE, capitalized, counted, fixed, list, pct, rounded, short, signed } from './format.ts';
export { headlineOf, type Headline } from './headline.ts';
export { BASIS_TEXTS, NO_HISTORY_TEXT, durationText, historyDoubtText, percentileHint } from './history.ts';
export { hostsPlot, summedHostsPlot, type HostsPlot } from './hosts-plot.ts';
export {
  isolationCost,
  isolationLines,
  isolationRows,
  isolationText,
  leftAt,
  requirementName,
  requirementState,
} from './isolation.ts';
export type { LimitBars } from './limit-bars.ts';
export {
  LIMIT_LINES_HEAD,
  LOAD_TABLE_HEAD,
  WEEKDAYS,
  loadPlot,
  loadTableCells,
  type LimitLine,
  type LoadPlot,
  type MeasuredReadyPlot,
} from './load-plot.ts';
export { BOUNDARY_WORDS, pathsText } from './phrases.ts';
export { detachedNote, setUpRows } from './pool-description.ts';
export { costText, hostLines, priceNote, productsIn, purchaseSentence, unpricedName } from './purchase.ts';
export { readyFrame, readyPlot, type ReadyFrame, type ReadyPlot } from './ready-plot.ts';
export { optionsInBrief, type OptionsInBrief } from './second-page.ts';
export { securityMessage } from './security-findings.ts';
export { instructionNote, planInstructions, type Instruction } from './settings.ts';
export {
  hostGroupText,
  hostStrip,
  mergedText,
  mixPicture,
  platformsText,
  poolStatus,
  survivalName,
  widthClassOf,
  type HostStripFacts,
  type Survival,
} from './sketch.ts';
export { storageName } from './storage.ts';
export { estateLine, poolAnswers, summaryTable, summaryText } from './summary.ts';
export {
  PRICE_NAMES,
  costByPoolSheet,
  costNotes,
  costSheet,
  costSheets,
  licenceSheet,
  pricesText,
  purchaseSheet,
} from './tables/costs.ts';
export { optionFigures } from './tables/decisions.ts';
export { differences } from './tables/differences.ts';
export {
  designOptions,
  optionsSideBySide,
  standingOptions,
  waysOutOptions,
  type ListedOption,
  type OptionGroup,
  type StandingOptions,
} from './tables/option-groups.ts';
export { optionColumns, optionSheet, optionsNote } from './tables/options.ts';
export {
  CAUSE_NAMES,
  HEAT_MAP_NOTE,
  OUTCOME_NOTE,
  WATERFALL_NOTE,
  fitsUpToText,
  heatSheet,
  heatText,
  policiesByPoolSheet,
  policyLabel,
  policySheet,
  waterfallSheet,
  type Measure,
} from './tables/outcomes.ts';
export {
  FAILURE_NOTE,
  SIDE_NAMES,
  failureSheet,
  growthNote,
  growthSheet,
  headroomSheet,
  outlooksOf,
  yearLabel,
  type Outlook,
} from './tables/outlook.ts';
export { mostPressingFirst, poolListNote, poolListSheet } from './tables/pool-list.ts';
export { rolloutStepSheet } from './tables/rollout-steps.ts';
export { textOf, type Cell, type Sheet } from './tables/sheet.ts';
export {
  STAGE_NAMES,
  endMinute,
  rolloutNotes,
  rolloutProblems,
  rolloutSummary,
  rulesText,
  tightestText,
  waveSheet,
  zoneName,
} from './tables/waves.ts';
export { plannedReadyPct, type Tile } from './tiles.ts';
export { momentText, type TimeAxis } from './time-axis.ts';
export { usersNote } from './users.ts';
export { wordedWarnings } from './warnings.ts';
export {
  adviceSummary,
  blockerText,
  decisionOf,
  optionWords,
  ruledOutText,
  type OptionWords,
} from './ways-out.ts';
export { figureNamed, weightiestFirst, type ExplainedFigure } from './why.ts';
export {
  boundaryName,
  hostShape,
  layerName,
  limitName,
  mitigationName,
  namesOf,
  policyName,
  policyNamesFor,
  vmShape,
  wordsOf,
} from './words.ts';
export { workbookOf, type WorkbookCell, type WorkbookSheet } from './workbook.ts';
export type { WorkingStep } from './working-lines.ts';
export { workingOf } from './working.ts';
