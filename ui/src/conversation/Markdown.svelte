<!-- @component An answer. Its text only ever becomes text nodes, so no markup in it can act. -->
<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import type { Snippet } from 'svelte';
  import IconButton from '../controls/IconButton.svelte';
  import { t } from '../i18n';
  import type { Citation, Reference, Span } from '../ipc';
  import { parseMarkdown, wordsOf, type Node } from '../text/markdown';
  import { copy } from './cite';
  import { openLink } from './links';

  interface Props {
    source: string;
    citations?: Citation[];
    unsupported?: Span[];
    proposals?: Span[];
    references?: Reference[];
    chip?: Snippet<[Citation]>;
  }
  const { source, citations = [], unsupported, proposals, references, chip }: Props = $props();
  const tree = $derived(
    parseMarkdown(source, {
      citations: citations.map(({ in_answer, found }) => ({ ...in_answer, clause: found?.clause })),
      unsupported,
      proposals,
      references,
    }),
  );
</script>

{#snippet doubted(text: string)}<mark class="unsupported" title={t.unsupported}>
    {text}
  </mark>{/snippet}

{#snippet nodes(list: Node[])}
  {#each list as node, index (index)}
    {#if node.kind === 'text'}
      {#if node.clause !== null}
        <span
          class={['reference', { quote: node.citation !== null }]}
          role="link"
          tabindex="0"
          data-clause={node.clause}
        >
          {#if node.unsupported}{@render doubted(node.text)}{:else}{node.text}{/if}
        </span>
      {:else if node.unsupported}
        {@render doubted(node.text)}
      {:else if node.citation === null}
        {node.text}
      {:else}
        <span class={['quote', { unverified: !citations[node.citation]?.found }]}>{node.text}</span>
      {/if}
    {:else if node.kind === 'proposal'}
      <figure class="proposal">
        <figcaption class="row">
          <span class="caption grow">{t.proposal}</span>
          <IconButton
            small
            icon={Copy}
            label={t.copyProposal}
            onclick={() => copy(wordsOf(node).trim())}
          />
        </figcaption>
        <div class="wording">{@render nodes(node.children)}</div>
      </figure>
    {:else if node.kind === 'citation'}
      {const citation = $derived(citations[node.citation])}
      {#if citation}{@render chip?.(citation)}{/if}
    {:else if node.kind === 'link'}
      <span
        class="link"
        role="link"
        tabindex="0"
        title={node.url}
        onclick={() => openLink(node.url)}
        onkeydown={(event) => event.key === 'Enter' && openLink(node.url)}
      >
        {@render nodes(node.children)}
      </span>
    {:else if node.tag === 'br'}
      <br />
    {:else if node.tag === 'hr'}
      <hr />
    {:else if node.tag === 'table'}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
      <div class="wide" tabindex="0"><table>{@render nodes(node.children)}</table></div>
    {:else}
      <svelte:element this={node.tag} {...{ start: node.start }} style:text-align={node.align}>
        {@render nodes(node.children)}
      </svelte:element>
    {/if}
  {/each}
{/snippet}

<div class="answer" data-selectable>{@render nodes(tree)}</div>

<style>
  .answer {
    font-size: var(--text-l);
    line-height: 1.65;
    overflow-wrap: anywhere;
    cursor: auto;

    :global {
      :is(p, ul, ol, blockquote, pre, h3, hr, .wide):not(:first-child) {
        margin-top: 0.7em;
      }

      :is(ul, ol) {
        padding-left: 1.5em;
      }

      ul {
        list-style: disc;
      }

      li + li {
        margin-top: 0.3em;
      }

      strong {
        font-weight: 600;
      }

      blockquote {
        padding-left: var(--space-3);
        border-left: 2px solid var(--line-strong);
      }

      :is(code, pre) {
        padding: 0.1em 0.3em;
        border-radius: 4px;
        background: var(--hover);
        font: var(--text-s) / 1.6 var(--mono);
      }

      pre {
        padding: var(--space-2) var(--space-3);
        white-space: pre-wrap;
      }

      :is(th, td) {
        min-width: 6em;
        padding: 6px var(--space-3) 6px 0;
        border-bottom: 1px solid var(--line);
        font-size: var(--text-m);
        overflow-wrap: break-word;
        text-align: start;
        vertical-align: top;
      }

      th {
        border-color: var(--line-strong);
        font-weight: 600;
      }
    }
  }

  hr {
    border: 0;
    border-top: 1px solid var(--line);
  }

  .wide {
    overflow-x: auto;
  }

  table {
    width: 100%;
  }

  /* The contract's own words are set in the contract's face. */
  .quote {
    font-family: var(--serif);
    font-size: 1.07em;
    line-height: 1.4;
  }

  .unsupported {
    border-bottom: 2px dotted var(--warn);
    background: var(--warn-wash);
    cursor: help;
  }

  .proposal {
    margin-top: 0.7em;
    padding: var(--space-1) var(--space-1) var(--space-2) var(--space-3);
    border: 1px dashed var(--line-strong);
    border-radius: var(--radius);
    background: var(--paper);
  }

  figcaption {
    -webkit-user-select: none;
    user-select: none;
  }

  .wording {
    padding-right: var(--space-2);
    white-space: pre-wrap;
  }

  .unverified {
    color: var(--muted);
    font: inherit;
    text-decoration-color: var(--bad);
    text-decoration-line: underline;
    text-decoration-style: wavy;
    text-decoration-thickness: 1px;
    text-underline-offset: 3px;
  }
</style>
