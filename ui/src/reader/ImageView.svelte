<script lang="ts">
  import { commands, type AttachmentId } from '../ipc';
  import { layout } from '../state/layout.svelte';

  const { id, name }: { id: AttachmentId; name: string } = $props();
  let source = $state<string>();

  $effect(() => {
    const url = commands
      .fileBytes(id)
      .then((bytes) => URL.createObjectURL(new Blob([new Uint8Array(bytes)])));
    void url.then((url) => (source = url));
    return () => void url.then(URL.revokeObjectURL);
  });
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
<div tabindex="0">
  {#if source}<img src={source} alt={name} style:width="{layout.zoom * 100}%" />{/if}
</div>

<style>
  div {
    position: absolute;
    inset: 0;
    padding: var(--space-4);
    overflow: auto;
    background: var(--sunken);
  }

  img {
    display: block;
    margin: auto;
    box-shadow: 0 0 0 1px var(--line);
  }
</style>
