<!-- @component How much an answer was given, in one line that opens into each file's share. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import Menu from '../controls/Menu.svelte';
  import { percent, t } from '../i18n';
  import type { AttachmentId, Turn } from '../ipc';
  import type { Conversation } from '../state/conversation.svelte';

  const { conversation, turn }: { conversation: Conversation; turn: Turn } = $props();
  const { coverage, scope } = $derived(turn);
  const [first] = $derived(coverage);

  function show(attachment: AttachmentId) {
    conversation.reading.open(attachment);
    conversation.reading.coverage = coverage;
  }

  const items = $derived(
    coverage
      .toSorted((a, b) => b.read - a.read)
      .map(({ attachment, file, read }) => ({
        label: file,
        hint: t.read(percent(read)),
        disabled: !conversation.session.attachments.some(({ id }) => id === attachment),
        run: () => show(attachment),
      })),
  );
</script>

{#if first && (scope.files > 1 || coverage.length > 1)}
  {const line = $derived(t.read(t.filesOf(scope.read, scope.files)))}
  <Menu label={line} class="coverage button quiet small" placement="top-end" {items}>
    {line}<ChevronDown />
  </Menu>
{:else if first}
  <button
    class="coverage button quiet small"
    title={t.showPartsRead(first.file)}
    onclick={() => show(first.attachment)}
  >
    {t.read(percent(first.read))}
  </button>
{/if}
