<script lang="ts">
  import { placeOf } from '../conversation/cite';
  import { t } from '../i18n';
  import type { ClauseVersion, ComparedClause } from '../ipc';

  const TONES = { same: '', changed: '', moved: 'info', added: 'good', removed: 'bad' };

  const { row, current }: { row: ComparedClause; current: boolean } = $props();
  const place = (side: ClauseVersion | null) =>
    side ? placeOf({ clause: side.number, page: side.page }).join(' · ') : '';
</script>

{#snippet side(version: ClauseVersion | null, tag: 'del' | 'ins')}
  <p>
    {#each version?.segments ?? [] as { text, changed, flag }, index (index)}
      {#if changed}<svelte:element this={tag} class={{ flag }} title={flag && t.changeFlags[flag]}>
          {text}
        </svelte:element>{:else}{text}{/if}
    {/each}
  </p>
{/snippet}

<div class="redline" data-kind={row.kind} aria-current={current}>
  {#if row.kind !== 'same'}
    <div class="row wrap hint">
      <span class="badge {TONES[row.kind]}">{t.changeKinds[row.kind]}</span>{place(row.old)}
    </div>
    <div class="row wrap hint">
      <span class="grow">{place(row.new)}</span>
      {#each row.flags as flag (flag)}<span class="badge warn">{t.changeFlags[flag]}</span>{/each}
    </div>
  {/if}
  {@render side(row.old, 'del')}
  {@render side(row.new, 'ins')}
</div>

<style>
  .redline {
    display: grid;
    grid-template-columns: minmax(0, 1fr) minmax(0, 1fr);
    gap: 6px var(--space-6);
    padding: var(--space-3) max(var(--space-4), 50% - 680px);
    border-bottom: 1px solid var(--line);
    background: linear-gradient(var(--line) 0 0) center / 1px 100% no-repeat;

    &[aria-current='true'] {
      box-shadow: inset 3px 0 var(--accent);
    }

    &[data-kind='same'] {
      padding-block: var(--space-2);
      color: var(--muted);
    }
  }

  p {
    font: calc(clamp(var(--text-l), 1.4cqw, var(--text-read)) * var(--zoom)) / 1.6 var(--serif);
    overflow-wrap: anywhere;
    white-space: pre-line;

    :global(del) {
      background: var(--bad-wash);
      color: var(--bad);
    }

    :global(ins) {
      background: var(--good-wash);
      color: var(--good);
      text-underline-offset: 0.15em;
    }
  }

  .flag {
    border-radius: 2px;
    box-shadow: 0 0 0 1px currentcolor;
    font-weight: 650;
  }
</style>
