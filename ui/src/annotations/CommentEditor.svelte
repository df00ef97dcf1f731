<!-- @component The box for a comment. Leaving it saves too, so that only Escape discards. -->
<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import Note from '../controls/Note.svelte';
  import { isComposing, isSubmit } from '../controls/keys';
  import { say, t } from '../i18n';
  import { asFailure, type Failure } from '../ipc';

  interface Props {
    comment: string;
    onsave: (comment: string) => Promise<void>;
    onclose: () => void;
  }
  const props: Props = $props();
  // The last save may come after the list has gone, when the props can no longer be read.
  const { comment, onsave, onclose } = untrack(() => ({ ...props }));
  let text = $state(comment);
  let saved = comment;
  let failure = $state.raw<Failure | null>(null);

  async function save() {
    if (text === saved) return;
    saved = text;
    await onsave(text).catch((thrown) => {
      saved = comment;
      throw thrown;
    });
  }

  const finish = () => save().then(onclose, (thrown) => (failure = asFailure(thrown)));
  onDestroy(save);

  function onkeydown(event: KeyboardEvent) {
    if (isSubmit(event)) {
      event.preventDefault();
      void finish();
    } else if (event.key === 'Escape' && !isComposing(event)) {
      text = saved;
      onclose();
    }
  }
</script>

<textarea
  class="input"
  rows="3"
  aria-label={t.addComment}
  placeholder={t.commentPlaceholder}
  bind:value={text}
  {onkeydown}
  onblur={() => (document.hasFocus() ? finish() : save())}
  {@attach (box) => box.focus()}></textarea>
{#if failure}<Note tone="bad">{say(failure)}</Note>{/if}

<style>
  textarea {
    margin: 6px 0 2px;
    padding: var(--space-1) 6px;
    font-size: var(--text-m);
  }
</style>
