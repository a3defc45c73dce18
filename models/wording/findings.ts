import { GENERATIONS, PLATFORMS, STORAGE_SCHEMES, type PlatformId } from '../catalog/index.ts';
import type { PlacedFinding, PlanFinding, Severity, Verdict } from '../sizing/index.ts';
import { capitalized, counted, fixed, list, pct } from './format.ts';
import { historyDoubtText, instantLoadText } from './history.ts';
import { securityMessage } from './security-findings.ts';
import { warningText } from './warnings.ts';
import { hostShape, limitName, namesOf, wordsOf } from './words.ts';

const MOST_NAMED = 3;

const abridged = (texts: string[], noun: string) =>
  texts.length > MOST_NAMED + 1
    ? [...texts.slice(0, MOST_NAMED), counted(texts.length - MOST_NAMED, noun)]
    : texts;

const groupsAre = (groups: string[]) =>
  `${list(abridged(groups, 'other group'))} ${groups.length > 1 ? 'are' : 'is'}`;

/** One or two sentences, which do not name the pool. */
export function findingText(finding: PlanFinding, platform: PlatformId): string {
  const { vm, host } = wordsOf(platform);
  switch (finding.code) {
    case 'does-not-fit': {
      const { limit, withZoneOut, onlyAfterYears: years, causes, otherShape: other } = finding;
      const when = `${withZoneOut ? ' with a zone out' : ''}${years ? ` after ${counted(years, 'year')} of growth` : ''}`;
      return [
        `No number of these ${host}s carries the plan${when}. ${capitalized(limitName(limit, platform))} is the limit.`,
        ...causes.slice(0, MOST_NAMED).map((cause) => warningText(cause, PLATFORMS[platform])),
        ...(other
          ? [
              `The ${host}s to add are ${hostShape(other.added)}. Of ${hostShape(other.instead)}, ${fixed(other.extraHosts)} more would do.`,
            ]
          : []),
      ].join(' ');
    }
    case 'too-many-hosts': {
      const { name } = finding.storage ? STORAGE_SCHEMES[finding.storage] : PLATFORMS[platform];
      const spread = finding.clusters > 1 ? ` in ${finding.clusters} clusters` : '';
      return `The plan has ${counted(finding.hosts, host)}${spread}, and one ${name} cluster at most ${finding.mostHosts}. Split the pool, or use larger ${host}s.`;
    }
    case 'storage-unavailable':
      return `${STORAGE_SCHEMES[finding.storage].name} does not run on ${PLATFORMS[platform].name}. Choose other storage for the plan.`;
    case 'storage-unknown':
      return `The capacity of ${STORAGE_SCHEMES[finding.storage].name} is not checked, because ${finding.lacks === 'data' ? `no ${vm} has its data` : `no ${host} has its raw capacity`} entered.`;
    case 'storage-cannot-rebuild':
      return `On ${counted(finding.fewestHosts, host)}, ${STORAGE_SCHEMES[finding.storage].name} survives a failure but cannot restore its protection until the ${host} is back. One more ${host} lets it.`;
    case 'zone-loss-breaks':
      return `With a zone out, ${limitName(finding.limit, platform)} breaks its limit. The pool is not sized to survive that.`;
    case 'too-few-zones':
      return 'The pool must survive losing a zone, but lists fewer than two.';
    case 'no-spare':
      return `No ${host} is kept spare, so nothing is set aside for a failure.`;
    case 'too-few-hosts-for-ha':
      return `HA admission control needs ${counted(finding.fewestHosts, host)}, and the pool has ${finding.hosts}.`;
    case 'too-wide-for-some-hosts':
      return `${groupsAre(finding.groups)} too wide for some ${host}s under this policy.`;
    case 'as-wide-as-host':
      return `${groupsAre(finding.groups)} at least as wide as a ${host} of ${counted(finding.cores, 'core')}.`;
    case 'hosts-overloaded': {
      const figure = finding.limit === 'cpu' ? 'utilization' : limitName('ready', platform);
      const when = `${finding.inYear === null ? 'In the plan' : `In year ${finding.inYear}`}${finding.isBought ? ', with the purchase made' : ''}`;
      return `${when}, ${host}s with ${hostShape(finding.hosts)} can reach ${pct(finding.figurePct)} ${figure}, against ${finding.limitPct}%. The pool’s mean keeps the limit, but its large ${vm}s do not spread evenly.`;
    }
    case 'busy-today': {
      const { counter, words } = PLATFORMS[finding.today];
      return `The scheduler changes on a busy pool: with every ${words.host} in, ${counter.name} reads ${pct(finding.counterPct)} today, and utilization is ${pct(finding.utilizationPct)}.`;
    }
    case 'high-vcpu-ratio':
      return `The plan runs ${fixed(finding.vcpuPerCore, 1)} vCPUs a core${finding.today === null ? '' : `, against ${fixed(finding.today, 1)} today`}. Set a limit on vCPUs per core, unless the entered load is certain.`;
    case 'cpu-not-sold':
      return `The pool needs ${counted(finding.hosts, `more ${host}`)} with ${GENERATIONS[finding.generation].name} CPUs, which are taken to be no longer sold. Move some from another pool, or look at newer ones.`;
    case 'too-many-sockets':
      return `The plan buys ${host}s with ${finding.sockets} × ${finding.cpu}, which is known to work in at most ${counted(finding.mostSockets, 'socket')}.`;
    case 'mixed-cpu-vendors':
      return `The plan mixes Intel and AMD ${host}s, and a running ${vm} cannot move between them.`;
    case 'zone-cover-lost':
      return `What moves here from ${namesOf(finding.pools)} had to survive losing a site, and this pool is not sized for that.`;
    case 'guests-rebuilt':
      return `What moves here from ${namesOf(finding.pools)} must be rebuilt as ${vm}s, and is taken to keep its size and load.`;
    case 'load-is-instant':
      return instantLoadText(finding.share, finding.holdsToLoadPct);
    case 'history-short':
    case 'history-coarse':
      return historyDoubtText(finding);
    case 'provisional':
      return `The figures are provisional. ${finding.note}`;
    case 'security':
      return securityMessage(finding.security, platform);
    case 'warning':
      return warningText(finding.warning, PLATFORMS[platform]);
  }
}

export interface WordedFinding {
  code: string;
  severity: Severity;
  pool: string | null;
  message: string;
}

export const wordedFinding = ({ finding, pool }: PlacedFinding): WordedFinding => ({
  code: ('warning' in finding ? finding.warning : 'security' in finding ? finding.security : finding).code,
  severity: finding.severity,
  pool: pool.name,
  message: findingText(finding, pool.platform),
});

export const STATUS_NAMES: Record<Verdict['status'], string> = { go: 'Go', check: 'Check', stop: 'Stop' };

/** Such as "1 stop, 2 to check". */
export function findingsCount({ findings }: Verdict): string {
  const stops = findings.filter(({ finding }) => finding.severity === 'stop').length;
  const checks = findings.length - stops;
  const parts = [stops > 0 && counted(stops, 'stop'), checks > 0 && `${fixed(checks)} to check`];
  return parts.filter(Boolean).join(', ') || 'Nothing to check';
}

export const findingLines = ({ findings }: Verdict): string[] =>
  findings
    .map(wordedFinding)
    .map(({ severity, pool, message }) => `${STATUS_NAMES[severity]}, ${pool}: ${message}`);
