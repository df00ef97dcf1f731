<!-- @component A defined term's meaning, while the pointer rests on it. -->
<script lang="ts">
  import { on } from 'svelte/events';
  import { floatBy } from '../controls/float';
  import type { DocumentText } from '../ipc';

  const REST_MS = 350;

  const { document, within }: { document: DocumentText; within: HTMLElement } = $props();
  let anchor = $state<HTMLElement | null>(null);
  const term = $derived(document.terms.find(({ name }) => name === anchor?.dataset.term));

  $effect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const point = ({ type, target, buttons }: Event & { buttons?: number }) => {
      clearTimeout(timer);
      anchor = null;
      if (type !== 'pointerover' || buttons || !(target instanceof Element)) return;
      timer = setTimeout(() => (anchor = target.closest('[data-term]')), REST_MS);
    };
    const types = ['pointerover', 'pointerout', 'pointerdown', 'scroll'];
    const stops = types.map((type) => on(within, type, point, { capture: true }));
    return () => {
      clearTimeout(timer);
      for (const stop of stops) stop();
    };
  });
</script>

{#if anchor && term}
  <div class="floating" popover="manual" role="tooltip" {@attach floatBy(anchor, 'top')}>
    <p class="caption">{term.name}</p>
    <p class="meaning clamp">{document.text.slice(term.definition.start, term.definition.end)}</p>
  </div>
{/if}

<style>
  div {
    max-width: 380px;
    padding: 10px var(--space-3);
    pointer-events: none;
  }

  .meaning {
    --lines: 12;
    font: var(--text-l) / 1.5 var(--serif);
  }
</style>
