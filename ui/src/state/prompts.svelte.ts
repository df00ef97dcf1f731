/** Short questions to the user, as promises. */

interface Prompt {
  title: string;
  action: string;
  detail?: string;
  /** Shown exactly as it is, such as an address. */
  literal?: string;
  danger?: boolean;
  /** A milder way to go ahead, which is the one that Enter takes. */
  alternative?: string;
  field?: { label: string; value?: string; long?: boolean };
}

export interface Pending extends Prompt {
  settle: (answer: string | null) => void;
}

class Prompts {
  pending = $state.raw<Pending | null>(null);

  /** Gives what was typed, or `null` if the user backed out. */
  text(prompt: Prompt): Promise<string | null> {
    this.pending?.settle(null);
    return new Promise((resolve) => {
      const settle = (answer: string | null) => {
        this.pending = null;
        resolve(answer);
      };
      this.pending = { ...prompt, settle };
    });
  }

  async choose(prompt: Omit<Prompt, 'field'> & { alternative: string }) {
    const answer = await this.text(prompt);
    if (answer === null) return null;
    return answer === prompt.alternative ? 'alternative' : 'action';
  }

  async confirm(prompt: Omit<Prompt, 'field'>): Promise<boolean> {
    return (await this.text(prompt)) !== null;
  }
}

export const prompts = new Prompts();
