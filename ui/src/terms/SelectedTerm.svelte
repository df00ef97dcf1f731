<!-- @component The term, or the whole contract, that is selected in the register. -->
<script lang="ts">
  import Detail from '../controls/Detail.svelte';
  import { say } from '../i18n';
  import KeyTerms from './KeyTerms.svelte';
  import TermDetail from './TermDetail.svelte';
  import { terms } from './terms.svelte';
  import TermValue from './TermValue.svelte';

  const { selected } = $derived(terms);
  const contract = $derived(terms.contract(selected?.attachment));
  const term = $derived(contract?.terms.find(({ kind }) => kind === selected?.kind));
</script>

{#if contract}
  {#key selected}
    <Detail
      title={term ? say(term.label) : (contract.title ?? contract.file)}
      onclose={() => (terms.selected = null)}
    >
      {#if term}
        <div class="selectable" style:--lines="12"><TermValue {term} /></div>
        <TermDetail {contract} {term} />
      {:else}
        <KeyTerms {contract} />
      {/if}
    </Detail>
  {/key}
{/if}
