/** The models that run inside Proviso, and their download and test, which go on behind other work. */

import {
  asFailure,
  commands,
  type ChatWanted,
  type Event,
  type Failure,
  type LocalModel,
  type Words,
} from '../ipc';
import { layout } from '../state/layout.svelte';

type Detail<Kind> = Omit<Extract<Event, { kind: Kind }>, 'kind'>;

class Models {
  all = $state.raw<LocalModel[]>([]);
  fetching = $state.raw<Detail<'models'> | null>(null);
  /** The seconds until a busy hub is asked again. */
  waiting = $state<number | null>(null);
  testing = $state.raw<Detail<'testing'> | null>(null);
  /** What the last test came to. */
  tested = $state.raw<Words | null>(null);
  /** Why the last download or test ended early. The next download resumes. */
  failure = $state.raw<Failure | null>(null);

  /** The one that answers when no endpoint is chosen. */
  get chat() {
    return this.all.find(({ answers }) => answers);
  }

  /** What a first download would fetch, in megabytes. */
  missing(chat: boolean) {
    const isWanted = ({ path, purpose, recommended }: LocalModel) =>
      !path && recommended && (purpose === 'search' || (chat && !this.chat));
    return this.all.filter(isWanted).reduce((sum, { size_mb }) => sum + size_mb, 0);
  }

  async reload() {
    this.all = await commands.listModels();
  }

  /** Gives `null` unless it finished. */
  async fetch(chat: ChatWanted | null) {
    if (this.fetching) return null;
    this.fetching = { done_mb: 0, total_mb: 0, converting: false };
    this.failure = this.tested = null;
    try {
      return { untested: await commands.fetchModels({ chat, mirror: layout.mirror || null }) };
    } catch (thrown) {
      this.#fail(thrown);
      return null;
    } finally {
      await this.reload().finally(() => (this.fetching = this.waiting = null));
    }
  }

  /** With no name, it tests whatever answers by default. */
  async test(name: string | null) {
    if (this.testing) return;
    [this.testing, this.tested, this.failure] = [
      { model: name ?? '', done: 0, total: 0 },
      null,
      null,
    ];
    try {
      this.tested = await commands.testModel(name);
    } catch (thrown) {
      this.#fail(thrown);
    } finally {
      await this.reload().finally(() => (this.testing = null));
    }
  }

  #fail(thrown: unknown) {
    const failure = asFailure(thrown);
    if (failure.code !== 'cancelled' && failure.code !== 'stopped') this.failure = failure;
  }
}

export const models = new Models();
