import { Cost } from './Cost.tsx';
import { Failure } from './Failure.tsx';
import { Growth } from './Growth.tsx';
import { Preflight } from './Preflight.tsx';
import { Refresh } from './Refresh.tsx';
import { Rollout } from './Rollout.tsx';
import { Topics } from './shared/Topics.tsx';
import { WaysOut } from './WaysOut.tsx';

const TOPICS = { 'Ways out': WaysOut, Refresh, Cost, Growth, Failure, Rollout, 'Pre-flight': Preflight };

export const PlanView = () => <Topics view="Plan" topics={TOPICS} />;
