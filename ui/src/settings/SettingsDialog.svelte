<script lang="ts">
  import AuthorSetting from '../compare/AuthorSetting.svelte';
  import Dialog from '../controls/Dialog.svelte';
  import Segments from '../controls/Segments.svelte';
  import { t } from '../i18n';
  import { layout } from '../state/layout.svelte';
  import { workspace } from '../state/workspace.svelte';
  import Profiles from './Profiles.svelte';

  const { connect = false, onclose }: { connect?: boolean; onclose: () => void } = $props();
  let tab = $state<keyof typeof t.settingsTabs>('models');

  async function setRecent({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    if (input.reportValidity())
      await workspace.configure({ recent_exchanges: input.valueAsNumber });
  }
</script>

<Dialog title={t.settings} size="medium" {onclose}>
  {#snippet top()}<Segments label={t.show} options={t.settingsTabs} bind:value={tab} />{/snippet}
  {#if tab === 'models'}
    <Profiles {connect} {onclose} />
  {:else}
    <div class="setting row">
      <h3 class="grow">{t.theme}</h3>
      <Segments label={t.theme} options={t.themes} bind:value={layout.theme} />
    </div>
    <div class="setting row">
      <h3 class="grow">{t.language}</h3>
      <Segments label={t.language} options={t.languages} bind:value={layout.language} />
    </div>
    <div class="setting row"><AuthorSetting /></div>
    <div class="setting row">
      <div class="grow">
        <h3 id="recent">{t.recentExchanges}</h3>
        <p class="hint">{t.recentExchangesDetail}</p>
      </div>
      <input
        class="input"
        type="number"
        min="1"
        max="50"
        required
        aria-labelledby="recent"
        value={workspace.settings?.recent_exchanges}
        onchange={setRecent}
      />
    </div>
  {/if}
</Dialog>

<style>
  .setting {
    gap: var(--space-4);
    padding-bottom: var(--space-3);
    border-bottom: 1px solid var(--line);
  }

  input {
    width: 72px;
  }
</style>
