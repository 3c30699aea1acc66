<!-- One colour's chapters, the ways to add to them, and where the owner's games keep leaving them. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import Plus from '@lucide/svelte/icons/plus';
  import LeavingActions from '../analysis/LeavingActions.svelte';
  import { sideName } from '../board/squares';
  import { counted } from '../design/wording';
  import type { PlayerSide } from '../ipc/generated/PlayerSide';
  import type { RepertoireChange } from '../ipc/generated/RepertoireChange';
  import type { RepertoireList } from '../ipc/generated/RepertoireList';
  import { Task } from '../ipc/task.svelte';
  import PasteGames from '../library/PasteGames.svelte';
  import { pastedTexts } from '../library/pasted.svelte';
  import { navigate } from '../platform/navigation.svelte';
  import Button from '../widgets/Button.svelte';
  import Card from '../widgets/Card.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import Field from '../widgets/Field.svelte';
  import Loading from '../widgets/Loading.svelte';
  import Notice from '../widgets/Notice.svelte';
  import RenameDialog from '../widgets/RenameDialog.svelte';
  import TaskForm from '../widgets/TaskForm.svelte';
  import { tellSaved } from '../widgets/toasts.svelte';
  import ChapterRow from './ChapterRow.svelte';
  import * as core from '../ipc/generated/commands';

  const { side, list, onchange }: { side: PlayerSide; list: RepertoireList; onchange: () => void } =
    $props();

  const colour = $derived(sideName(side));
  const chapters = $derived(list.chapters.filter((chapter) => chapter.side === side));
  const habits = $derived(list.habits.filter((habit) => habit.side === side));
  const pasted = pastedTexts();
  const adding = new Task();
  let change = $state.raw<RepertoireChange | null>(null);
  let dialog = $state<'menu' | 'paste' | 'study' | 'name'>();
  let link = $state('');
  const close = () => (dialog = undefined);

  function add(read: () => Promise<RepertoireChange | null>) {
    close();
    return adding.run(async () => {
      change = await read();
      onchange();
    });
  }

  async function paste(text: string) {
    const change = await core.pasteRepertoire(side, text);
    if (change.problems.length === 0) pasted[side] = '';
    return change;
  }

  async function importStudy() {
    const change = await core.importStudy(side, link);
    await add(async () => change);
  }
</script>

<Card title="As {colour}" data-repertoire={side}>
  {#snippet actions()}
    {#if chapters.length > 0}
      <Button
        icon={Download}
        label="Export the repertoire as {colour}"
        onclick={() => tellSaved('PGN', core.exportRepertoire(side))}
      />
    {/if}
    <Button
      variant="primary"
      icon={Plus}
      label="Add lines as {colour}"
      onclick={() => (dialog = 'menu')}
    >
      Add
    </Button>
  {/snippet}
  {#if adding.busy}
    <Loading />
  {:else if adding.error}
    <Notice tone="danger">{adding.error.message}</Notice>
  {:else if change}
    {const sentences = $derived([...change.problems, ...change.notes])}
    <Notice tone={sentences.length > 0 ? 'warn' : 'good'}>
      <p>{counted(change.added, 'new move')} added.</p>
      {#each sentences as sentence, index (index)}<p>{sentence}</p>{/each}
    </Notice>
  {/if}
  {#if chapters.length === 0}
    <p class="muted">There are no chapters yet. Plans, revising and drills are made from them.</p>
  {:else}
    <ul class="plain-list">
      {#each chapters as chapter (chapter.id)}
        <ChapterRow
          {chapter}
          {onchange}
          onrefresh={() => add(() => core.refreshStudy(chapter.id))}
        />
      {/each}
    </ul>
  {/if}
  {#if habits.length > 0}<h3>Where your games keep leaving it</h3>{/if}
  {#each habits as leaving (leaving.text)}
    <div class="row">
      <p class="habit">{leaving.text}</p>
      <div class="row">
        <LeavingActions {leaving} {onchange} />
      </div>
    </div>
  {/each}
</Card>

{#if dialog === 'menu'}
  <Dialog title="Add lines as {colour}" onclose={close}>
    <Button onclick={() => add(() => core.importRepertoire(side))}>From a PGN file</Button>
    <Button onclick={() => (dialog = 'study')}>From a Lichess study</Button>
    <Button onclick={() => (dialog = 'paste')}>Paste PGN</Button>
    <Button onclick={() => add(() => core.deriveRepertoire(side))}>From my games</Button>
    <Button onclick={() => (dialog = 'name')}>A new chapter on the board</Button>
    <p class="muted">A chapter that names its own colour goes to that colour.</p>
  </Dialog>
{:else if dialog === 'paste'}
  <PasteGames
    label="Lines, with their variations"
    action="Add these lines"
    bind:text={pasted[side]}
    onread={(text) => add(() => paste(text))}
    onclose={close}
  />
{:else if dialog === 'study'}
  <Dialog title="A Lichess study" onclose={close}>
    <TaskForm action="Import the study" work={importStudy}>
      <Field label="Its link" hint="A private study needs your Lichess token, in Settings.">
        <input
          name="link"
          required
          autocapitalize="none"
          placeholder="lichess.org/study/…"
          bind:value={link}
        />
      </Field>
    </TaskForm>
  </Dialog>
{:else if dialog === 'name'}
  <RenameDialog
    title="A new chapter"
    name=""
    action="Open the board"
    rename={async (name) => navigate('chapter', { id: await core.addChapter(side, name) })}
    onclose={close}
  />
{/if}

<style>
  .habit {
    flex: 1 1 240px;
    font-size: var(--text-sm);
  }
</style>
