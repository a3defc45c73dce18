import { Topics } from '../plan/shared/Topics.tsx';
import { Alternatives } from './Alternatives.tsx';
import { LoadAndCapacity } from './LoadAndCapacity.tsx';
import { Policies } from './Policies.tsx';

const TOPICS = { 'HT policies': Policies, 'Heat map and waterfall': LoadAndCapacity, Alternatives };

export const CompareView = () => <Topics view="Compare" topics={TOPICS} />;
