import './legend.css';

export interface LegendEntry {
  label: string;
  colour: string;
  /** A line, with these dashes; without it, a filled square. */
  line?: { dashes?: string };
}

export const Legend = ({ entries }: { entries: LegendEntry[] }) => (
  <ul className="chart-legend">
    {entries.map(({ label, colour, line }, index) => (
      <li key={index}>
        <svg width={line ? 22 : 10} height={10} aria-hidden>
          {line ? (
            <path d="M0 5h22" stroke={colour} strokeWidth={2} strokeDasharray={line.dashes} />
          ) : (
            <rect width={10} height={10} rx={2} fill={colour} />
          )}
        </svg>
        {label}
      </li>
    ))}
  </ul>
);
