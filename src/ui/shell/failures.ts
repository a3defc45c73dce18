import { messageOf } from '../../host/decode.ts';
import { notify } from '../store/store.ts';

/** Runs an action that the user asked for, and tells them if it fails. */
export async function reportingFailure(title: string, action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    notify({ kind: 'error', title, lines: [messageOf(error)] });
  }
}
