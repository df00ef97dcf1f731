<!-- @component A session with nothing in it, which is also the first run. -->
<script lang="ts">
  import FileText from '@lucide/svelte/icons/file-text';
  import FileUp from '@lucide/svelte/icons/file-up';
  import { attachFiles, attachFolder, attachSample } from '../attachments/attach';
  import { keysOf, t } from '../i18n';
  import type { Conversation } from '../state/conversation.svelte';
  import ModelOffer from './ModelOffer.svelte';

  const { conversation }: { conversation: Conversation } = $props();
</script>

<div class="welcome stack">
  <div>
    <h2>{t.welcome}</h2>
    <p class="lede">{t.welcomeDetail}</p>
  </div>
  <div class="target row wrap">
    <FileUp />
    <div class="grow">
      <h3>{t.dropHere}</h3>
      <p class="hint">{t.formats}</p>
    </div>
    <button class="button" onclick={() => attachFolder(conversation)}>{t.chooseFolder}</button>
    <button class="button primary" onclick={() => attachFiles(conversation)}>
      {t.chooseFiles}
    </button>
  </div>
  <h3 class="caption">{t.trySample}</h3>
  <div class="samples">
    {#each keysOf(t.samples) as sample (sample)}
      <button
        class="card row"
        data-sample={sample}
        onclick={() => attachSample(conversation, sample)}
      >
        <FileText />
        <span class="grow">
          <b class="clip">{t.samples[sample]}</b>
          <span class="hint">{t.sampleDetails[sample]}</span>
        </span>
      </button>
    {/each}
  </div>
  <ModelOffer />
</div>

<style>
  .welcome {
    width: 100%;
    max-width: 600px;
    margin: auto;
  }

  h2 {
    font: 600 var(--text-display) / 1.25 var(--serif);
    letter-spacing: -0.01em;
  }

  .lede {
    margin: var(--space-2) 0;
    color: var(--muted);
    font-size: var(--text-l);
  }

  .target {
    padding: clamp(12px, 3.4vh, 28px) var(--space-4);
    border: 1px dashed var(--line-strong);
    border-radius: var(--radius-l);

    > :global(svg) {
      width: 24px;
      height: 24px;
      margin-right: var(--space-1);
      color: var(--accent);
    }
  }

  .caption {
    margin: var(--space-1) 0 calc(-1 * var(--space-1));
  }

  .samples {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: var(--space-2);

    button {
      gap: var(--space-3);
      padding: 10px var(--space-3);
    }

    :global(svg) {
      color: var(--accent);
    }

    b {
      display: block;
      font-weight: 550;
    }
  }
</style>
