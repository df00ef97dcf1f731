<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import Unlink from '@lucide/svelte/icons/unlink';
  import { detachFolder } from './detach';
  import Menu from '../controls/Menu.svelte';
  import { t } from '../i18n';
  import { commands, type Folder } from '../ipc';
  import type { Conversation } from '../state/conversation.svelte';
  import { prompts } from '../state/prompts.svelte';
  import { attachFiles, attachFolder } from './attach';

  const { conversation }: { conversation: Conversation } = $props();
  const files = $derived(conversation.session.attachments.length);
  let folders = $state.raw<Folder[]>([]);

  const listFolders = async () => (folders = await commands.folders(conversation.id));
  $effect(() => {
    void files;
    void listFolders();
  });

  async function detach({ id, name }: Folder) {
    const question = {
      title: t.detachFolder(name),
      detail: t.detachFolderDetail,
      action: t.detach,
    };
    if (!(await prompts.confirm(question))) return;
    await detachFolder({ id, name });
    await Promise.all([conversation.reloadAttachments(), listFolders()]);
  }

  const items = $derived([
    { label: t.attachFiles, run: () => attachFiles(conversation) },
    { label: t.attachFolder, run: () => attachFolder(conversation) },
    ...folders.map((folder, index) => ({
      label: t.detachFolder(folder.name),
      icon: Unlink,
      divided: index === 0,
      run: () => detach(folder),
    })),
  ]);
</script>

<Menu label={t.addDocuments} class="button quiet small icon" {items}><Plus /></Menu>
