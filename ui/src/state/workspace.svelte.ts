/** Everything outside one session: projects, the session list, settings, and the open dialog. */

import { say, t } from '../i18n';
import { noteProgress, relister } from '../attachments/watch.svelte';
import type {
  ChatWanted,
  Event,
  Profile,
  Project,
  ProjectId,
  SessionEntry,
  SessionId,
  Settings,
} from '../ipc';
import { commands } from '../ipc';
import { models } from '../settings/models.svelte';
import { coalesce } from './coalesce';
import { Conversation, type Sent } from './conversation.svelte';
import { layout } from './layout.svelte';
import { toasts } from './toasts.svelte';

type OpenDialog =
  /** `connect` opens at the form for a new endpoint. */
  | { kind: 'settings'; connect?: boolean }
  | { kind: 'memo' }
  | { kind: 'project'; project: ProjectId }
  /** With no `past`, the next request. */
  | { kind: 'inspector'; past?: () => Promise<Sent> };

class Workspace {
  projects = $state.raw<Project[]>([]);
  sessions = $state.raw<SessionEntry[]>([]);
  search = $state('');
  settings = $state.raw<Settings | null>(null);
  profiles = $state.raw<Profile[]>([]);
  conversation = $state.raw<Conversation | null>(null);
  dialog = $state.raw<OpenDialog | null>(null);
  /** Sessions that were left while they were at work. */
  #behind: Conversation[] = [];
  #wanted: SessionId | null = null;

  /** The model that the open session asks, if any. */
  get profile(): Profile | undefined {
    const id = this.conversation?.session.choices.profile ?? this.settings?.profile;
    return this.profiles.find((profile) => profile.id === id);
  }

  /** A model can also come from the environment, which only the engine sees. */
  get hasModel() {
    return !!(this.profile ?? models.chat ?? this.conversation?.destination);
  }

  readonly reloadSessions = coalesce(async () => {
    this.sessions = await commands.sessions(this.search);
  }, 30);

  readonly reload = coalesce(async () => {
    [this.projects, this.settings, this.profiles] = await Promise.all([
      commands.projects(),
      commands.settings(),
      commands.profiles(),
      models.reload(),
      this.reloadSessions(),
    ]);
    // A note changes the mode that the session follows.
    await this.conversation?.reload();
  });

  async start() {
    const { session, viewing } = layout;
    const conversation = await this.#openAny(session);
    if (viewing === null || conversation.session.attachments.some(({ id }) => id === viewing)) {
      conversation.reading.open(viewing);
    }
    await this.reload();
  }

  async #openAny(preferred: SessionId | null) {
    const all = await commands.sessions('');
    const entry = all.find(({ id }) => id === preferred) ?? all[0];
    return entry ? this.open(entry.id) : this.newSession();
  }

  async open(id: SessionId): Promise<Conversation> {
    this.#wanted = id;
    if (this.conversation?.id === id) return this.conversation;
    let next = this.#behind.find((conversation) => conversation.id === id);
    if (!next) {
      next = new Conversation(await commands.session(id), this.reloadSessions);
      next.reading.resume(next.session.attachments);
    }
    if (this.#wanted !== id) return next;
    const left = [...this.#behind, this.conversation ?? []].flat();
    this.#behind = left.filter((conversation) => conversation.isBusy && conversation !== next);
    toasts.clear();
    return (this.conversation = next);
  }

  /** A blank session is as good as a new one, and keeps the list tidy. */
  async newSession(inProject?: ProjectId): Promise<Conversation> {
    const current = this.conversation;
    const project = inProject ?? current?.session.project ?? (await commands.defaultProject());
    layout.view = 'conversation';
    if (current?.isBlank && current.session.project === project) return current;
    const conversation = await this.open(await commands.newSession(project));
    await this.reloadSessions();
    return conversation;
  }

  /** Runs a deletion, which may take the open session with it, and shows what is left. */
  async remove(deletion: () => Promise<unknown>) {
    await deletion();
    await this.#settle();
  }

  async #settle() {
    const all = await commands.sessions('');
    if (!all.some(({ id }) => id === this.conversation?.id)) {
      this.conversation = null;
      await this.#openAny(null);
    }
    await this.reload();
  }

  async configure(change: Partial<Settings>) {
    if (!this.settings) return;
    const settings = { ...this.settings, ...change };
    await commands.setSettings(settings);
    this.settings = settings;
  }

  async fetchModels(chat: ChatWanted | null) {
    const fetched = await models.fetch(chat);
    if (models.failure) toasts.fail(models.failure);
    await this.reload();
    if (fetched?.untested) await this.testModel(fetched.untested);
    else if (fetched) toasts.show({ tone: 'good', text: t.modelsReady });
  }

  async testModel(name: string | null) {
    await models.test(name);
    if (models.tested) toasts.show({ tone: 'info', text: say(models.tested) });
    else if (models.failure) toasts.fail(models.failure);
    await this.reload();
  }

  async apply(event: Event) {
    if (event.kind === 'store') await this.#settle();
    else if (event.kind === 'models')
      [models.fetching, models.waiting] = [models.fetching && event, null];
    else if (event.kind === 'hub_busy') models.waiting = event.seconds;
    else if (event.kind === 'testing') models.testing &&= event;
    else if (event.kind === 'progress') noteProgress(event);
    else if (event.session === this.conversation?.id) await this.#relist();
  }

  readonly #relist = relister(() => this.conversation);
}

export const workspace = new Workspace();
