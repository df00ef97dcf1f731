<!-- @component A term in a line: its value with a tick, the start of its clause, or "not found". -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import { say, t } from '../i18n';
  import type { KeyTerm } from '../ipc';
  import { shownIn, statedIn } from './certainty';

  const { term }: { term: KeyTerm } = $props();
  const stated = $derived(statedIn(term));
  const shown = $derived(shownIn(term));
</script>

{#if stated}
  <span class="clamp" data-certainty="stated">
    {#if stated.source}<Check class="tick" role="img" aria-label={t.termStated} />{/if}
    {say(stated.shown)}
    {#if stated.origin !== 'stated'}
      <span class={['badge', { info: stated.origin === 'corrected' }]}>
        {t.termOrigins[stated.origin]}
      </span>
    {/if}
  </span>
{:else if shown}
  <span class="clause clamp" data-certainty="shown">
    <span class="badge warn">{t.termShown}</span>
    {shown.source.quote}
  </span>
{:else}
  <span class="hint" data-certainty="not_found">
    {term.corrected ? t.termStruck : t.termNotFound}
  </span>
{/if}

<style>
  span > :global(.tick) {
    display: inline;
    width: 1em;
    height: 1em;
    color: var(--good);
    vertical-align: -0.125em;
  }

  .clause {
    --lines: 2;
    color: var(--muted);
    font-family: var(--serif);
  }
</style>
