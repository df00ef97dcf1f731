<!-- @component Asks a model for the key terms that were not found, and shows how far it has got. -->
<script lang="ts">
  import Loader from '@lucide/svelte/icons/loader';
  import Sparkles from '@lucide/svelte/icons/sparkles';
  import { t } from '../i18n';
  import { commands } from '../ipc';
  import type { Conversation } from '../state/conversation.svelte';
  import { workspace } from '../state/workspace.svelte';

  interface Props {
    conversation: Conversation;
    /** Called once every request has been answered. */
    onfilled?: () => unknown;
  }
  const { conversation, onfilled }: Props = $props();
  const { review } = $derived(conversation);

  async function fill() {
    if (await review.fillTerms()) await onfilled?.();
  }
</script>

{#if review.progress?.total}
  <span class="row hint figure" role="status">
    <Loader class="spin" />{t.cellsDone(review.progress.done, review.progress.total)}
  </span>
  <button class="button small" onclick={() => commands.stopReview(conversation.id)}>
    {t.stopReview}
  </button>
{:else if workspace.hasModel}
  <button class="button small" disabled={conversation.isBusy} onclick={fill}>
    <Sparkles />{t.fillTerms}
  </button>
{/if}
