<script lang="ts">
  import { t } from '../i18n';
  import type { Masked } from '../ipc';
  import type { Draft } from '../state/draft.svelte';

  interface Props {
    placeholders: string[];
    masked: Masked[];
    /** Given for the next request, whose values can still be revealed. */
    draft?: Draft;
  }
  const { placeholders, masked, draft }: Props = $props();
  const revealed = $derived(draft?.reveal ?? []);
  const rows = $derived(
    placeholders
      .map((placeholder) => ({
        placeholder,
        known: masked.find((m) => m.placeholder === placeholder),
      }))
      .filter(({ known }) => !known || !revealed.includes(known.value)),
  );
</script>

<p class="hint">{rows.length || revealed.length ? t.maskedDetail : t.nothingMasked}</p>
{#each rows as { placeholder, known } (placeholder)}
  <div class="masked card row">
    <code>{placeholder}</code>
    <span class="grow selectable">{known?.value}</span>
    {#if known}<span class="hint">{t.kinds[known.kind]}</span>{/if}
    {#if known && draft}
      <button class="button small" onclick={() => (draft.reveal = [...revealed, known.value])}>
        {t.revealOnce}
      </button>
    {/if}
  </div>
{/each}
{#each revealed as value (value)}
  <div class="masked card row">
    <code><span class="badge warn">{t.unmasked}</span></code>
    <span class="grow selectable">{value}</span>
    <button
      class="button small"
      onclick={() => draft && (draft.reveal = revealed.filter((other) => other !== value))}
    >
      {t.maskAgain}
    </button>
  </div>
{/each}

<style>
  .masked {
    gap: var(--space-3);
    min-height: 44px;
    padding: var(--space-1) var(--space-2) var(--space-1) var(--space-3);
    overflow-wrap: anywhere;
  }

  code {
    flex: none;
    min-width: 168px;
    font: var(--text-s) var(--mono);
  }
</style>
