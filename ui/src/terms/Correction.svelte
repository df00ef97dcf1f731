<!-- @component The user's own value for a term. The engine reads it, and says if it cannot. -->
<script lang="ts">
  import Note from '../controls/Note.svelte';
  import { say, t } from '../i18n';
  import { asFailure, type AttachmentId, type Failure, type TermKind } from '../ipc';
  import { terms } from './terms.svelte';

  interface Props {
    attachment: AttachmentId;
    kind: TermKind;
    label: string;
    /** Given where the form was opened on request, and so takes the focus and can be left. */
    ondone?: () => void;
  }
  const { attachment, kind, label, ondone }: Props = $props();
  let value = $state('');
  let refusal = $state.raw<Failure | null>(null);

  async function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    refusal = null;
    await terms
      .correct(attachment, kind, { kind: 'set', value })
      .then(ondone, (thrown) => (refusal = asFailure(thrown)));
  }
</script>

<form class="row" {onsubmit}>
  <input
    class="input"
    required
    aria-label={label}
    placeholder={t.termExamples}
    bind:value
    onkeydown={(event) => event.key === 'Escape' && ondone?.()}
    {@attach (input) => void (ondone && input.focus())}
  />
  {#if ondone}<button type="button" class="button" onclick={ondone}>{t.cancel}</button>{/if}
  <button class="button primary">{t.save}</button>
</form>
{#if refusal}<Note tone="bad">{say(refusal)}</Note>{/if}
