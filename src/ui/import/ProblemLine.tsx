import { useImport } from './flow.ts';

export function ProblemLine() {
  const problem = useImport((state) => state.problem);
  return (
    problem && (
      <div className="import-problem" role="alert">
        <p className="user-text">{problem.message}</p>
        <p>The open scenario has not changed.</p>
      </div>
    )
  );
}
