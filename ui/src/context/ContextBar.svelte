<!-- @component The meter for the next request, its budget, and Clear. -->
<script lang="ts">
  import Eraser from '@lucide/svelte/icons/eraser';
  import EyeOff from '@lucide/svelte/icons/eye-off';
  import Note from '../controls/Note.svelte';
  import Popover from '../controls/Popover.svelte';
  import { say, number, t } from '../i18n';
  import type { Conversation } from '../state/conversation.svelte';
  import { workspace } from '../state/workspace.svelte';
  import Budget from './Budget.svelte';
  import Meter from './Meter.svelte';

  const { conversation }: { conversation: Conversation } = $props();
  const { refusal, preview } = $derived(conversation);
  const manifest = $derived(preview?.manifest);
  /** What the bar cannot show: that it stands for no request, or for one of several. */
  const plan = $derived.by(() => {
    if (!preview || refusal) return [];
    const { kind, plan, scope } = preview;
    return [
      !plan.requests && t.nothingSent,
      kind !== 'single' && plan.requests > 1 && t.planOf(plan.requests, plan.tokens),
      scope.files > 1 && !!conversation.draft.text.trim() && t.filesOf(scope.read, scope.files),
    ].filter(Boolean);
  });
  const count = $derived(
    manifest && !refusal
      ? `${manifest.exact ? '' : '≈ '}${number(manifest.tokens)} / ${number(manifest.budget)}`
      : `– / ${number(workspace.settings?.budget_cap ?? 0)}`,
  );
  const inspect = () => (workspace.dialog = { kind: 'inspector' });
</script>

{#if refusal}<Note tone="bad">{say(refusal)}</Note>{/if}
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
{#if plan.length}<p class="plan hint clip">{plan.join(' · ')}</p>{/if}

<style>
  .context {
    gap: 2px;
    margin-top: calc(-1 * var(--space-1));
  }

  .plan {
    margin-top: calc(-1 * var(--space-2));
    padding: 0 var(--space-1);
    font-size: var(--text-xs);
  }

  .meter {
    padding: 7px var(--space-1) 2px;
    border-radius: var(--radius);

    &:hover {
      background: var(--hover);
    }
  }
</style>
