<script lang="ts">
  import Loader from '@lucide/svelte/icons/loader';
  import Radar from '@lucide/svelte/icons/radar';
  import { untrack } from 'svelte';
  import Note from '../controls/Note.svelte';
  import { say, keysOf, t } from '../i18n';
  import type { Address, Preset, Profile, ProfileForm, LocalServer } from '../ipc';
  import { asFailure, commands } from '../ipc';
  import { coalesce } from '../state/coalesce';
  import { toasts } from '../state/toasts.svelte';
  import { workspace } from '../state/workspace.svelte';

  const { profile, ondone }: { profile: Profile | null; ondone: () => void } = $props();

  const blank: ProfileForm = {
    name: '',
    address: { protocol: 'open_ai', url: '' },
    model: '',
    window: null,
    effort: null,
  };
  const form = $state(untrack(() => structuredClone(profile?.form ?? blank)));
  /** Goes to the keyring. A saved key is never read back into the window. */
  let key = $state('');
  let presets = $state.raw<Preset[]>([]);
  let servers = $state.raw<LocalServer[]>([]);
  let models = $state.raw<string[]>([]);
  /** The models that a local server passes on to a cloud. */
  let remote = $state.raw<string[]>([]);
  let local = $state<boolean | null>(null);
  let busy = $state(false);
  let outcome = $state.raw<{ tone: 'good' | 'info' | 'bad'; text: string } | null>(null);

  void commands.presets().then((all) => (presets = all));
  const locate = coalesce(async () => (local = await commands.isLocal(form.address)), 100);
  $effect(() => void (form.address.url, locate()));

  function use(server: { name: string; address: Address; models?: string[] }) {
    [models, remote] = [server.models ?? [], []];
    Object.assign(form, {
      name: server.name,
      address: { ...server.address },
      model: models[0] ?? '',
    });
    // A key typed for one service must not follow the form to another.
    [key, outcome] = ['', null];
  }

  function filled(): ProfileForm {
    const [model, url] = [form.model.trim(), form.address.url.trim()];
    const address = { ...form.address, url };
    return {
      name: form.name.trim() || model,
      address,
      model,
      window: form.window || null,
      effort: form.effort,
    };
  }

  async function attempt(work: () => Promise<void>) {
    [busy, outcome] = [true, null];
    try {
      await work();
    } catch (thrown) {
      outcome = { tone: 'bad', text: say(asFailure(thrown)) };
    }
    busy = false;
  }

  async function discover() {
    servers = await commands.discover();
    if (servers[0]) use(servers[0]);
    outcome = { tone: 'info', text: t.serversFound(servers.length) };
  }

  async function test() {
    const connected = await commands.testConnection(filled(), key.trim() || null);
    models = connected.models;
    if (form.model) outcome = { tone: 'good', text: t.connected(connected.window) };
    else if (models.length) outcome = { tone: 'good', text: t.modelsListed(models.length) };
    else outcome = { tone: 'bad', text: t.noModelsListed };
    remote = connected.remote;
    form.model ||= models.find((model) => !remote.includes(model)) ?? '';
  }

  async function save() {
    const saved = await commands.saveProfile(profile?.id ?? null, filled(), key.trim() || null);
    if (saved.key_for_this_run_only) toasts.show({ tone: 'warn', text: t.keyForThisRun });
    await workspace.reload();
    ondone();
  }
</script>

<form
  class="stack grow"
  onsubmit={(event) => {
    event.preventDefault();
    void attempt(save);
  }}
>
  <div class="pair">
    <label class="field grow">
      <span>{t.service}</span>
      <select
        class="input"
        value={presets.findIndex(({ address }) => address.url === form.address.url)}
        onchange={(event) => use(presets[Number(event.currentTarget.value)] ?? blank)}
      >
        <option value={-1}>{t.otherService}</option>
        {#each presets as preset, index (preset.name)}<option value={index}>
            {preset.name}
          </option>{/each}
      </select>
    </label>
    <button type="button" class="button" disabled={busy} onclick={() => attempt(discover)}>
      <Radar />{t.findServers}
    </button>
  </div>
  {#if servers.length > 1}
    <div class="row wrap">
      {#each servers as server (server.address.url)}
        <button type="button" class="button small" onclick={() => use(server)}>
          {server.name}
        </button>
      {/each}
    </div>
  {/if}
  <div class="pair">
    <label class="field grow">
      <span>{t.address}</span>
      <input
        class="input"
        name="url"
        required
        spellcheck="false"
        placeholder="https://…/v1"
        bind:value={form.address.url}
      />
    </label>
    <label class="field narrow">
      <span>{t.protocol}</span>
      <select class="input" bind:value={form.address.protocol}>
        {#each keysOf(t.protocols) as protocol (protocol)}<option value={protocol}>
            {t.protocols[protocol]}
          </option>{/each}
      </select>
    </label>
  </div>
  <label class="field">
    <span>{t.apiKey}</span>
    <input
      class="input"
      name="key"
      type="password"
      autocomplete="off"
      placeholder={profile?.has_key ? t.keyIsSaved : t.keyGoesToKeyring}
      bind:value={key}
    />
  </label>
  <div class="pair">
    <label class="field grow">
      <span>{t.model}</span>
      <input
        class="input"
        name="model"
        list="models"
        required
        spellcheck="false"
        placeholder={t.testToList}
        bind:value={form.model}
      />
      <datalist id="models">
        {#each models as model (model)}<option value={model}></option>{/each}
      </datalist>
    </label>
    <label class="field narrow">
      <span>{t.contextWindow}</span>
      <input
        class="input"
        name="window"
        type="number"
        min="512"
        max="10000000"
        placeholder={t.fromServer}
        bind:value={form.window}
      />
    </label>
  </div>
  <div class="pair">
    <label class="field grow">
      <span>{t.name}</span>
      <input class="input" name="name" placeholder={form.model} bind:value={form.name} />
    </label>
    <label class="field narrow">
      <span>{t.effort}</span>
      <select class="input" name="effort" bind:value={form.effort}>
        <option value={null}>{t.defaultEffort}</option>
        {#each keysOf(t.efforts) as effort (effort)}<option value={effort}>
            {t.efforts[effort]}
          </option>{/each}
      </select>
    </label>
  </div>
  {#if local && remote.includes(form.model.trim())}
    <Note tone="warn">{t.cloudModelDetail}</Note>
  {:else if local !== null}<Note tone={local ? 'good' : 'warn'}>
      {local ? t.localDetail : t.remoteDetail}
    </Note>{/if}
  <div role="status">
    {#if outcome}<Note tone={outcome.tone}>{outcome.text}</Note>{/if}
  </div>
  <div class="buttons row">
    <button
      type="button"
      class="button"
      disabled={busy || !form.address.url}
      onclick={() => attempt(test)}
    >
      {t.testConnection}
    </button>
    {#if busy}<Loader class="spin" />{/if}
    <span class="grow"></span>
    <button type="button" class="button" onclick={ondone}>{t.cancel}</button>
    <button class="button primary" disabled={busy}>{t.save}</button>
  </div>
</form>

<style>
  .pair {
    display: flex;
    align-items: end;
    gap: var(--space-3);

    .button {
      min-width: 190px;
    }
  }

  .narrow {
    width: 190px;
  }

  .buttons {
    margin-top: auto;
  }
</style>
