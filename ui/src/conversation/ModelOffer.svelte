<!-- @component The download that makes answers better, while it remains to be done. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import X from '@lucide/svelte/icons/x';
  import IconButton from '../controls/IconButton.svelte';
  import { megabytes, t } from '../i18n';
  import Fetching from '../settings/Fetching.svelte';
  import Mirror from '../settings/Mirror.svelte';
  import { models } from '../settings/models.svelte';
  import { layout } from '../state/layout.svelte';
  import { workspace } from '../state/workspace.svelte';

  const chat = $derived(!workspace.hasModel || !!models.testing);
  const size = $derived(models.missing(chat));
  const isBusy = $derived(!!(models.fetching ?? models.testing));
  // Only a preview tells of a model that the environment names.
  const known = $derived(!!workspace.conversation?.preview);
</script>

{#if isBusy || (size && known && !layout.offerDeclined)}
  <section class="offer card stack" aria-labelledby="offer">
    <div>
      <div class="row">
        <h3 id="offer" class="grow">{chat ? t.offerChat : t.offerSearch}</h3>
        {#if !isBusy}
          <IconButton
            small
            icon={X}
            label={t.notNow}
            onclick={() => (layout.offerDeclined = true)}
          />
        {/if}
      </div>
      <p class="hint">{chat ? t.offerChatDetail : t.offerSearchDetail}</p>
    </div>
    <Fetching />
    {#if !isBusy}
      {#if models.failure?.code === 'download'}<Mirror />{/if}
      <div class="row wrap">
        <button
          class={['button', { primary: chat }]}
          onclick={() => workspace.fetchModels(chat ? { kind: 'usual' } : null)}
        >
          <Download />{t.downloadSize(megabytes(size))}
        </button>
        {#if chat}
          <button
            class="button quiet"
            onclick={() => (workspace.dialog = { kind: 'settings', connect: true })}
          >
            {t.connectOwnModel}
          </button>
        {/if}
      </div>
    {/if}
  </section>
{/if}

<style>
  section {
    gap: var(--space-2);
    padding: var(--space-2) var(--space-2) var(--space-3) var(--space-3);
  }

  h3 {
    line-height: 26px;
  }
</style>
