import './planning.css';
import type { ComponentType } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { create } from 'zustand';
import { Guarded } from '../../controls/Guarded.tsx';
import { useStore } from '../../store/store.ts';

/** By view, so that coming back finds the same topic. */
const useOpenTopics = create<Partial<Record<string, string>>>(() => ({}));

/** Only the open topic is mounted, so only its search runs. */
export function Topics({ view, topics }: { view: string; topics: Record<string, ComponentType> }) {
  const entries = Object.entries(topics);
  const open = useOpenTopics((state) => state[view]) ?? entries[0]?.[0];
  const hasPools = useStore((state) => state.scenario.pools.length > 0);
  if (!hasPools) return <p className="muted">Add a pool in the Sketch view first.</p>;
  return (
    <Tabs
      className="topics"
      selectedKey={open}
      onSelectionChange={(key) => useOpenTopics.setState({ [view]: String(key) })}
    >
      <TabList aria-label={view}>
        {entries.map(([name]) => (
          <Tab key={name} id={name} className="tab">
            {name}
          </Tab>
        ))}
      </TabList>
      {entries.map(([name, Topic]) => (
        <TabPanel key={name} id={name} className="stack">
          <Guarded>
            <Topic />
          </Guarded>
        </TabPanel>
      ))}
    </Tabs>
  );
}
