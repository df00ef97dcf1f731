<script lang="ts">
  import { t } from '../i18n';
  import type { Manifest } from '../ipc';
  import { BUILT_IN } from '../settings/Destination.svelte';
  import { workspace } from '../state/workspace.svelte';

  const LEAST = 500;
  const MOST = 1_000_000;
  const STOPS = [
    500, 750, 1000, 1500, 2000, 3000, 4000, 6000, 8000, 12e3, 16e3, 24e3, 32e3, 64e3, 128e3,
  ];

  const { manifest }: { manifest?: Manifest } = $props();
  const cap = $derived(workspace.settings?.budget_cap ?? LEAST);
  const isBuiltIn = $derived(workspace.conversation?.destination?.origin === BUILT_IN);
  const stop = $derived(STOPS.findLastIndex((tokens) => tokens <= cap));

  async function set(tokens?: number) {
    if (tokens)
      await workspace.configure({
        budget_cap: Math.min(MOST, Math.max(LEAST, Math.round(tokens))),
      });
  }
</script>

<div class="stack">
  <label class="row">
    <b class="grow">{t.budget}</b>
    <input
      class="input figure"
      type="number"
      min={LEAST}
      max={MOST}
      step="250"
      value={cap}
      onchange={(event) => set(event.currentTarget.valueAsNumber)}
    />
  </label>
  <input
    type="range"
    aria-label={t.budget}
    aria-valuetext={String(cap)}
    max={STOPS.length - 1}
    value={stop}
    oninput={(event) => set(STOPS[event.currentTarget.valueAsNumber])}
  />
  <div class="hint">
    <p>{t.budgetDetail}</p>
    {#if manifest && manifest.budget < cap}<p>
        {(isBuiltIn ? t.builtInReads : t.windowAllows)(manifest.budget)}
      </p>{/if}
    {#if manifest && !manifest.exact}<p>{t.estimated}</p>{/if}
  </div>
</div>

<style>
  b {
    font-weight: 600;
  }

  .input {
    width: 104px;
  }
</style>
