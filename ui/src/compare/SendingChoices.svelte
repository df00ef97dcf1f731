<!-- @component The name on our changes, and whose comments go to the other side. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { t } from '../i18n';
  import { commands, type AttachmentId, type CommentsBy } from '../ipc';

  interface Props {
    /** The file that is copied, if there is one. */
    draft: AttachmentId | null;
    author: string;
    keep: string[];
  }
  let { draft, author = $bindable(), keep = $bindable() }: Props = $props();
  let comments = $state.raw<CommentsBy[]>([]);

  onMount(() => {
    void commands.author().then((name) => (author ||= name));
    // A draft that cannot be copied says why when it is saved.
    if (draft !== null)
      commands.commentsByAuthor(draft).then(
        (all) => (comments = all),
        () => {},
      );
  });
</script>

<label class="field">
  <span>{t.markUpAuthor}</span>
  <input class="input" data-autofocus bind:value={author} />
</label>
{#if comments.length}
  <div class="stack" role="group" aria-labelledby="whose-comments">
    <p id="whose-comments">{t.whoseComments}</p>
    {#each comments as { author: name, count } (name)}
      <label class="row">
        <input type="checkbox" value={name} bind:group={keep} />
        <span class="grow">{name}</span><span class="hint">{t.commentCount(count)}</span>
      </label>
    {/each}
  </div>
{/if}
<p class="hint">{t.neverSent}</p>
