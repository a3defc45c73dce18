import '../plan/shared/planning.css';
import { useMemo } from 'react';
import { rulesText, waveSheet } from '#models/wording';
import { PoolZones } from '../plan/PoolZones.tsx';
import { RolloutOutline } from '../plan/RolloutOutline.tsx';
import { Fold, showFold } from '../plan/shared/Fold.tsx';
import { useScopedPart } from '../plan/shared/inputs.ts';
import { LongTable } from '../plan/shared/LongTable.tsx';
import type { PlannedRollout, Scoped } from '../plan/shared/planning.worker.ts';
import { ResultCard } from '../plan/shared/ResultCard.tsx';
import { useSearch, type Job } from '../plan/shared/use-search.ts';
import { RolloutSettings } from './RolloutSettings.tsx';

const job: Job<Scoped, PlannedRollout> = (jobs) => jobs.rollout;

export function RolloutView() {
  const search = useSearch(job, useScopedPart(), { isQuick: true });
  const { found } = search;
  const waves = useMemo(() => found && waveSheet(found.input.scenario, found.output.rollout), [found]);
  const steps = found?.output.steps;
  const stepTable = useMemo(
    () => steps && steps.rows.length > 0 && <LongTable sheet={steps} first={14} />,
    [steps],
  );
  const hasWaves = waves !== undefined && waves.rows.length > 0;
  return (
    <div className="stack">
      <ResultCard title="Steps" search={search} sheet={steps}>
        {found && steps && (
          <RolloutOutline
            scenario={found.input.scenario}
            rollout={found.output.rollout}
            steps={stepTable}
            mostLines={5}
          />
        )}
        {found && hasWaves && (
          <p className="note">
            {rulesText(found.input.scenario)}{' '}
            <button className="link" onClick={() => showFold('Rules and zones')}>
              Change the rules
            </button>
          </p>
        )}
      </ResultCard>
      <div className="view-folds">
        <Fold title="Rules and zones">
          <RolloutSettings />
          <PoolZones />
        </Fold>
        {hasWaves && (
          <Fold title="Every wave">
            <ResultCard title="Waves" search={search} sheet={waves}>
              <div className="waves">
                <LongTable sheet={waves} />
              </div>
            </ResultCard>
          </Fold>
        )}
      </div>
    </div>
  );
}
