<!-- @component Asks whether a file is a new version of a contract that the user has worked on. -->
<script lang="ts">
  import Note from '../controls/Note.svelte';
  import { say, t } from '../i18n';
  import { commands, type Relation } from '../ipc';
  import type { Conversation } from '../state/conversation.svelte';
  import { terms } from '../terms/terms.svelte';

  const { conversation }: { conversation: Conversation } = $props();
  const file = $derived(conversation.session.attachments.find(({ doubt }) => doubt));

  async function answer(relation: Relation) {
    if (!file) return;
    await commands.identify(file.id, relation);
    const { annotations, review } = conversation;
    await Promise.all([
      conversation.reloadAttachments(),
      annotations.reload(),
      review.reload(),
      terms.reload(),
    ]);
  }
</script>

{#if file?.doubt}
  <div class="question" role="status">
    <Note tone="warn">
      {say(file.doubt)}
      <div class="row">
        <button class="button small" onclick={() => answer('new_version')}>{t.isNewVersion}</button>
        <button class="button small" onclick={() => answer('other_contract')}>
          {t.otherContract}
        </button>
      </div>
    </Note>
  </div>
{/if}

<style>
  .question {
    padding: 0 var(--space-2) var(--space-2);
  }

  .row {
    flex-wrap: wrap;
    margin-top: var(--space-2);
  }
</style>
