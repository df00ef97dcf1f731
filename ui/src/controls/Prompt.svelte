<!-- @component The dialog behind `prompts.confirm` and `prompts.text`. -->
<script lang="ts">
  import { t } from '../i18n';
  import type { Pending } from '../state/prompts.svelte';
  import Dialog from './Dialog.svelte';
  import { isSubmit } from './keys';

  const { prompt }: { prompt: Pending } = $props();
  let value = $derived(prompt.field?.value ?? '');
  const ready = $derived(!prompt.field || !!value.trim());

  const accept = () => ready && prompt.settle(value.trim());

  function onkeydown(event: KeyboardEvent) {
    if (!isSubmit(event)) return;
    event.preventDefault();
    accept();
  }
</script>

<Dialog title={prompt.title} onclose={() => prompt.settle(null)}>
  {#if prompt.detail}<p class="selectable">{prompt.detail}</p>{/if}
  {#if prompt.literal}<pre class="card selectable">{prompt.literal}</pre>{/if}
  {#if prompt.field}
    <label class="field">
      <span>{prompt.field.label}</span>
      {#if prompt.field.long}
        <textarea class="input" rows="5" data-autofocus bind:value {onkeydown}></textarea>
      {:else}
        <input
          class="input"
          data-autofocus
          bind:value
          {onkeydown}
          onfocus={(event) => event.currentTarget.select()}
        />
      {/if}
    </label>
  {/if}
  {#snippet footer()}
    <button class="button" onclick={() => prompt.settle(null)}>{t.cancel}</button>
    <button
      class="button {prompt.danger ? 'danger' : 'primary'}"
      data-autofocus={prompt.danger ? undefined : true}
      disabled={!ready}
      onclick={accept}
    >
      {prompt.action}
    </button>
    {#if prompt.alternative}
      {const alternative = $derived(prompt.alternative)}
      <button class="button primary" data-autofocus onclick={() => prompt.settle(alternative)}>
        {alternative}
      </button>
    {/if}
  {/snippet}
</Dialog>

<style>
  p {
    overflow-wrap: anywhere;
  }

  pre {
    padding: var(--space-2) var(--space-3);
    font: var(--text-s) / 1.5 var(--mono);
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
