/** The models that run inside Proviso, and their download, which goes on behind other work. */

import { asFailure, commands, type Event, type Failure, type LocalModel } from '../ipc';

type Fetching = Omit<Extract<Event, { kind: 'models' }>, 'kind'>;

class Models {
  all = $state.raw<LocalModel[]>([]);
  fetching = $state.raw<Fetching | null>(null);
  /** Why the last download ended early. The next one resumes it. */
  failure = $state.raw<Failure | null>(null);

  /** The one that answers when no endpoint is chosen. */
  get chat() {
    return this.all.find(({ answers }) => answers);
  }

  /** What a download would fetch, in megabytes. */
  missing(chat: boolean) {
    const wanted = this.all.filter(({ path, purpose }) => !path && (chat || purpose === 'search'));
    return wanted.reduce((sum, { size_mb }) => sum + size_mb, 0);
  }

  async reload() {
    this.all = await commands.listModels();
  }

  /** Gives whether it finished. */
  async fetch(chat: boolean) {
    if (this.fetching) return false;
    [this.fetching, this.failure] = [{ done_mb: 0, total_mb: 0, converting: false }, null];
    try {
      await commands.fetchModels(chat);
      return true;
    } catch (thrown) {
      const failure = asFailure(thrown);
      if (failure.code !== 'cancelled') this.failure = failure;
      return false;
    } finally {
      await this.reload().finally(() => (this.fetching = null));
    }
  }
}

export const models = new Models();
