import { memo } from 'react';
import type { Scenario } from '#models';
import { choicesOf } from '#models/planning/choices.ts';
import type { Rollout } from '#models/planning/rollout/rollout.ts';
import { arrivalLines, rolloutSummary, tightestText } from '#models/planning/tables/waves.ts';
import { Lines } from './shared/Lines.tsx';
import { Timeline } from './Timeline.tsx';

interface Props {
  scenario: Scenario;
  rollout: Rollout;
  mostLines?: number;
}

/** For the screen and the report. */
export const RolloutOutline = memo(function RolloutOutline({ scenario, rollout, mostLines }: Props) {
  return (
    <>
      <p>
        <strong>{rolloutSummary(rollout)}</strong> {tightestText(scenario, rollout)}
      </p>
      <Lines lines={rollout.problems} className="bad" most={mostLines} />
      <Lines lines={arrivalLines(scenario, rollout)} className="warn" most={mostLines} />
      <Lines lines={[...rollout.notes, ...rollout.preparations]} most={mostLines} />
      {rollout.waves.length > 0 && <Timeline rollout={rollout} settings={choicesOf(scenario).rollout} />}
    </>
  );
});
