<!-- @component The meter for the next request, its budget, and Clear. -->
<script lang="ts">
  import Eraser from '@lucide/svelte/icons/eraser';
  import EyeOff from '@lucide/svelte/icons/eye-off';
  import Note from '../controls/Note.svelte';
  import Popover from '../controls/Popover.svelte';
  import { explain, number, t } from '../i18n';
  import type { Conversation } from '../state/conversation.svelte';
  import { workspace } from '../state/workspace.svelte';
  import Budget from './Budget.svelte';
  import Meter from './Meter.svelte';

  const { conversation }: { conversation: Conversation } = $props();
  const { refusal } = $derived(conversation);
  const manifest = $derived(conversation.preview?.manifest);
  const count = $derived(
    manifest && !refusal
      ? `${manifest.exact ? '' : '≈ '}${number(manifest.tokens)} / ${number(manifest.budget)}`
      : `– / ${number(workspace.settings?.budget_cap ?? 0)}`,
  );
  const inspect = () => (workspace.dialog = { kind: 'inspector' });
</script>

{#if refusal}<Note tone="bad">{explain(refusal)}</Note>{/if}
<div class="context row">
  <button
    class="meter grow"
    title={t.whatWillBeSent}
    data-tokens={refusal ? undefined : manifest?.tokens}
    onclick={inspect}
  >
    <span class="unseen">{t.whatWillBeSent}</span>
    <Meter manifest={refusal ? undefined : manifest} />
  </button>
  {#if manifest?.masked.length}
    <button
      class="button quiet small"
      title={t.maskedCount(manifest.masked.length)}
      aria-label={t.maskedCount(manifest.masked.length)}
      onclick={inspect}
    >
      <EyeOff />{manifest.masked.length}
    </button>
  {/if}
  <Popover label={t.budgetIs(count)} placement="top-end" class="budget button quiet small figure">
    {#snippet trigger()}{count}{/snippet}
    <Budget {manifest} />
  </Popover>
  <button class="button quiet small" title={t.clearDetail} onclick={() => conversation.clear()}>
    <Eraser />{t.clear}
  </button>
</div>

<style>
  .context {
    gap: 2px;
    margin-top: calc(-1 * var(--space-1));
  }

  .meter {
    padding: 7px var(--space-1) 2px;
    border-radius: var(--radius);

    &:hover {
      background: var(--hover);
    }
  }
</style>
