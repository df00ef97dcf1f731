<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import Menu from '../controls/Menu.svelte';
  import { t } from '../i18n';
  import type { Conversation } from '../state/conversation.svelte';
  import { attachFiles, attachFolder } from './attach';

  const { conversation }: { conversation: Conversation } = $props();
  const items = $derived([
    { label: t.attachFiles, run: () => attachFiles(conversation) },
    { label: t.attachFolder, run: () => attachFolder(conversation) },
  ]);
</script>

<Menu label={t.addDocuments} class="button quiet small icon" {items}><Plus /></Menu>
