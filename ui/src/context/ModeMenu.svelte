<!-- @component What the model may see, for the session or for one question. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import Popover from '../controls/Popover.svelte';
  import Segments from '../controls/Segments.svelte';
  import { keysOf, t } from '../i18n';
  import type { Mode } from '../ipc';
  import type { Conversation } from '../state/conversation.svelte';

  const { conversation }: { conversation: Conversation } = $props();
  const { draft, session } = $derived(conversation);
  let scope = $state<'session' | 'once'>('session');
  const face = $derived(draft.mode ? t.once(t.modes[draft.mode]) : t.modes[session.mode]);

  async function choose(mode: Mode | null) {
    draft.mode = scope === 'once' && mode !== session.mode ? mode : null;
    if (scope === 'session') await conversation.choose({ mode });
  }
</script>

<Popover label={t.modeIs(face)} placement="top-start" class="mode button quiet small">
  {#snippet trigger()}<span class={['clip', { once: draft.mode }]}>{face}</span><ChevronDown
    />{/snippet}
  <div class="stack">
    <Segments label={t.appliesTo} options={t.modeScopes} bind:value={scope} />
    <fieldset class="stack" aria-label={t.modelSees}>
      {#each keysOf(t.modes) as mode (mode)}
        <label>
          <input
            type="radio"
            name="mode"
            value={mode}
            checked={mode === (scope === 'once' ? conversation.mode : session.mode)}
            onchange={() => choose(mode)}
          />
          <span>{t.modes[mode]}<span class="hint">{t.modeDetails[mode]}</span></span>
        </label>
      {/each}
    </fieldset>
    {#if scope === 'session' && session.choices.mode}
      <button class="link hint" onclick={() => choose(null)}>{t.followProject}</button>
    {/if}
  </div>
</Popover>

<style>
  :global(.mode.button) {
    flex: 0 1 auto;
    min-width: 0;
  }

  .once {
    color: var(--accent);
  }

  label {
    display: flex;
    align-items: start;
    gap: 10px;
    cursor: pointer;
  }

  input {
    margin-top: 3px;
  }

  span.hint {
    display: block;
  }
</style>
