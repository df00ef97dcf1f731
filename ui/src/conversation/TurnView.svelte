<script lang="ts">
  import BookOpenCheck from '@lucide/svelte/icons/book-open-check';
  import Copy from '@lucide/svelte/icons/copy';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Pin from '@lucide/svelte/icons/pin';
  import RotateCw from '@lucide/svelte/icons/rotate-cw';
  import ScanEye from '@lucide/svelte/icons/scan-eye';
  import TextQuote from '@lucide/svelte/icons/text-quote';
  import IconButton from '../controls/IconButton.svelte';
  import Note from '../controls/Note.svelte';
  import { say, t } from '../i18n';
  import { commands, type Reference, type Turn } from '../ipc';
  import Tips from '../reader/Tips.svelte';
  import TurnRows from '../review/TurnRows.svelte';
  import { isAnswered, type Conversation } from '../state/conversation.svelte';
  import { prompts } from '../state/prompts.svelte';
  import { workspace } from '../state/workspace.svelte';
  import Answer from './Answer.svelte';
  import { copy, isOnlyQuotes, withCitation } from './cite';
  import CoverageLine from './CoverageLine.svelte';
  import Question from './Question.svelte';
  import Reasoning from './Reasoning.svelte';
  import TurnNotices from './TurnNotices.svelte';

  const { conversation, turn }: { conversation: Conversation; turn: Turn } = $props();
  const { reading, live, session } = $derived(conversation);
  const answered = $derived(isAnswered(turn));
  const partial = $derived(
    !turn.verdict &&
      turn.kind !== 'draft' &&
      (turn.scope.read < turn.scope.files || turn.coverage.some(({ read }) => read < 1)),
  );

  /** A clause's number is a link only where it can mean just one document, as it is now. */
  const subject = $derived.by(() => {
    if (turn.kind !== 'model' || turn.citations.some((cited) => cited.earlier_version))
      return undefined;
    const [given, ...others] = turn.coverage.filter(({ read }) => read > 0);
    const file = session.attachments.find(({ id }) => id === given?.attachment);
    return others.length || file?.changed || file?.state.kind !== 'ready' ? undefined : file;
  });
  const [subjectId, answer] = $derived([subject?.id, turn.answer]);
  let references = $state.raw<Reference[]>([]);
  let body = $state<HTMLElement>();
  $effect(() => {
    references = [];
    if (subjectId === undefined) return;
    commands.references(subjectId, answer).then(
      (found) => (references = found),
      () => {},
    );
  });

  const pin = (text: string) => conversation.pin({ text, attachment: null, page: null });

  async function edit() {
    const field = { label: t.question, value: turn.question, long: true };
    const question = await prompts.text({ title: t.editAndResend, action: t.send, field });
    if (question) await conversation.edit(turn, question);
  }

  /** As it is shown, to paste into an e-mail. */
  const copyDraft = () => copy(body?.innerText ?? turn.answer);

  /** A pasted answer must not lose which of its quotes were checked. */
  function copyAnswer() {
    const sources = turn.citations.map(({ quote, found, caveat }) =>
      withCitation(quote, found ?? {}, caveat ? say(caveat) : ''),
    );
    const doubts = turn.notices.filter(({ kind }) => kind === 'unsupported').map(say);
    return copy([turn.answer, ...doubts, sources.join('\n')].join('\n\n').trim());
  }
</script>

<div class="asked row">
  <span class="tools row">
    <IconButton small icon={Pin} label={t.pinQuestion} onclick={() => pin(turn.question)} />
    <IconButton
      small
      icon={Pencil}
      label={t.editAndResend}
      disabled={!!live || turn.replaced}
      onclick={edit}
    />
  </span>
  <Question question={turn.question} selection={turn.selection} />
</div>

<Reasoning text={conversation.passing.get(turn.id)?.reasoning ?? ''} />
{#if turn.verdict && turn.verdict !== 'absent'}
  <Note tone={turn.verdict === 'found' ? 'good' : 'warn'}>{t.verdicts[turn.verdict]}</Note>
{:else if isOnlyQuotes(turn) && !turn.rows.length}
  <p class="hint row"><TextQuote />{t.quotesOnly}</p>
{:else if turn.kind === 'draft' && answered}
  <p class="hint row">
    <Pencil /><span class="grow">{t.draftToCheck}</span><button
      class="button small"
      onclick={copyDraft}
    >
      <Copy />{t.copyDraft}
    </button>
  </p>
{/if}
{#if turn.rows.length}
  <TurnRows {conversation} {turn} />
{:else if turn.answer}
  <div class="stack" bind:this={body}>
    <Answer
      of={turn}
      {references}
      named={session.attachments.length > 1}
      onopen={(found, quote) => reading.cite(found, turn.coverage, quote)}
    />
  </div>
{/if}
{#if body && subject && references.length}
  <Tips
    within={body}
    load={() => reading.text(subject)}
    onfollow={(offset) => reading.goToClause(subject.id, offset)}
  />
{/if}
<TurnNotices {conversation} {turn} />

<div class="foot row wrap">
  {#if turn.answer}<IconButton small icon={Copy} label={t.copyAnswer} onclick={copyAnswer} />{/if}
  {#if answered}
    <IconButton
      small
      icon={Pin}
      disabled={!turn.answer}
      label={t.pinAnswer}
      onclick={() => pin(turn.answer)}
    />
    <IconButton
      small
      icon={RotateCw}
      label={t.askAgain}
      disabled={!!live || turn.replaced}
      onclick={() => conversation.redo(turn)}
    />
  {/if}
  <IconButton
    small
    icon={ScanEye}
    label={t.whatWasSent}
    onclick={() =>
      (workspace.dialog = { kind: 'inspector', past: () => conversation.sent(turn.id) })}
  />
  {#if turn.mode === 'isolated'}
    <span class="badge">{t.notSaved}</span>
  {:else if turn.mode === 'turn-only'}
    <span class="badge">{t.modes[turn.mode]}</span>
  {/if}
  {#if turn.intent !== 'question' && turn.intent !== 'remember' && turn.task === 'ask' && !turn.replaced}
    <button
      class="button quiet small"
      disabled={!!live}
      onclick={() => conversation.redo(turn, { intent: 'question' })}
    >
      {t.answerAsQuestion}
    </button>
  {/if}
  {#if turn.task !== 'ask'}<span class="badge">{t.tasks[turn.task]}</span>{/if}
  <span class="grow"></span>
  {#if answered || turn.answer}<CoverageLine {conversation} {turn} />{/if}
  {#if partial && answered && turn.destination && !turn.replaced}
    <button
      class="button quiet small"
      disabled={!!live}
      onclick={() => conversation.redo(turn, { thorough: true })}
    >
      <BookOpenCheck />{t.readEverything}
    </button>
  {/if}
</div>

<style>
  .asked {
    justify-content: flex-end;
    gap: var(--space-1);

    &:not(:hover, :focus-within) .tools {
      opacity: 0;
    }
  }

  .tools {
    flex: none;
    gap: 0;
  }

  .foot {
    gap: 2px;
    margin: -6px -6px 0;
  }
</style>
