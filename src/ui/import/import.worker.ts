import { expose } from 'comlink';
import { required } from '#models/collections.ts';
import { messageOf } from '../../host/decode.ts';
import type { InputFile, OnProgress } from '../../import/inventory.ts';
import { budgetFor } from '../../import/limits.ts';
import { ImportProblem, type Question } from '../../import/problem.ts';
import { readInventory, surveyFiles, type Answers, type Survey } from '../../import/read.ts';
import type { Choices } from '../../import/scenario/choices.ts';
import { estateOf, reviewOf, type Estate } from '../../import/scenario/review.ts';
import type { Table } from '../../import/tables/mapping.ts';

export interface Problem {
  message: string;
  question?: Question;
}

const PROGRESS_INTERVAL_MS = 100;

// The files and the VMs stay here; the window gets only what it shows.
let survey: Survey | undefined;
let estate: Estate | undefined;

/** A thrown error would lose its question on the way to the window. */
async function attempt<T>(work: () => T | Promise<T>): Promise<{ value: T } | { problem: Problem }> {
  try {
    return { value: await work() };
  } catch (error) {
    return {
      problem: {
        message: messageOf(error),
        question: error instanceof ImportProblem ? error.question : undefined,
      },
    };
  }
}

function sparingly(onProgress: OnProgress): OnProgress {
  let last = -Infinity;
  return (progress) => {
    if (performance.now() - last < PROGRESS_INTERVAL_MS) return;
    last = performance.now();
    onProgress(progress);
  };
}

async function loaded(file: File): Promise<InputFile> {
  const buffer = await file.arrayBuffer().catch(() => {
    throw new ImportProblem(`${file.name} cannot be read. If it is a folder, choose the files in it.`);
  });
  return { name: file.name, bytes: new Uint8Array(buffer) };
}

const jobs = {
  open: (files: File[], onProgress: OnProgress) =>
    attempt(async (): Promise<Table[]> => {
      const hold = budgetFor('files');
      for (const { name, size } of files) hold(name, size);
      survey = await surveyFiles(await Promise.all(files.map(loaded)), sparingly(onProgress));
      return survey.tables.map(({ name, place, head, format, mapping }) => ({
        name,
        place,
        head,
        format,
        mapping,
      }));
    }),
  read: (answers: Answers, onProgress: OnProgress) =>
    attempt(async () => {
      const opened = required(survey, 'files');
      const inventory = await readInventory(opened, answers, sparingly(onProgress));
      onProgress({ label: 'Grouping hosts and VMs', share: 1 });
      estate = estateOf(inventory, opened.names);
    }),
  review: (choices: Choices) => attempt(() => reviewOf(required(estate, 'inventory'), choices)),
};

export type ImportJobs = typeof jobs;

expose(jobs);
