/** Changes that would erase the user's own work. The engine refuses them until the user agrees. */

import { say } from '../i18n';
import { asFailure, type Consent } from '../ipc';
import { prompts } from './prompts.svelte';

interface Question {
  title: string;
  action: string;
  /** Follows the engine's list of what would go. */
  advice?: string;
}

/** Gives whether the change was made. */
export async function withConsent(
  { title, action, advice = '' }: Question,
  change: (consent: Consent) => Promise<unknown>,
) {
  try {
    await change('not_asked');
  } catch (thrown) {
    const failure = asFailure(thrown);
    if (failure.code !== 'annotated') throw thrown;
    const detail = `${say(failure)} ${advice}`.trim();
    if (!(await prompts.confirm({ title, detail, action, danger: true }))) return false;
    await change('given');
  }
  return true;
}
