<!-- @component A request's tokens against its budget, by source. -->
<script lang="ts">
  import { number, t } from '../i18n';
  import type { Manifest } from '../ipc';
  import { shares } from './sources';

  const { manifest, counts = false }: { manifest?: Manifest; counts?: boolean } = $props();
  const parts = $derived(manifest ? shares(manifest) : []);
</script>

<span class="track">
  {#each parts as { group, tokens } (group)}
    <span
      title="{t.groups[group]} {number(tokens)}"
      data-group={group}
      data-tokens={tokens}
      style:background="var(--source-{group})"
      style:width="{(100 * tokens) / (manifest?.budget ?? 1)}%"
    ></span>
  {/each}
</span>
<span class={['legend', { counts }]}>
  {#each parts as { group, tokens } (group)}
    <span class="figure {group}">
      <i style:background="var(--source-{group})"></i>{t.groups[group]}{#if counts}&nbsp;<b>
          {number(tokens)}
        </b>{/if}
    </span>
  {/each}
</span>

<style>
  .track {
    display: flex;
    gap: 1px;
    height: 6px;
    overflow: hidden;
    border-radius: 3px;
    background: var(--pressed);

    span {
      min-width: 2px;
    }
  }

  .legend {
    display: flex;
    flex-wrap: wrap;
    gap: 0 10px;
    height: 1.5em;
    margin-top: var(--space-1);
    overflow: hidden;
    color: var(--muted);
    font-size: var(--text-xs);

    &.counts {
      gap: 0 var(--space-4);
      height: auto;
      margin-top: 6px;
    }
  }

  @container conversation (width < 600px) {
    .instructions:not(:only-child) {
      display: none;
    }
  }

  i {
    display: inline-block;
    width: 7px;
    height: 7px;
    margin-right: var(--space-1);
    border-radius: 2px;
  }

  b {
    color: var(--ink);
    font-weight: 550;
  }
</style>
