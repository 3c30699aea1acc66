<!-- Opens something on the board, and hands on its session. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { asCoreError } from '../ipc/call';
  import type { BoardSubject } from '../ipc/generated/BoardSubject';
  import { openBoard } from '../ipc/generated/commands';
  import Loading from '../widgets/Loading.svelte';
  import Notice from '../widgets/Notice.svelte';
  import Page from '../widgets/Page.svelte';
  import { messageOf } from '../widgets/toasts.svelte';
  import { BoardSession } from './session.svelte';

  interface Props {
    subject: BoardSubject;
    /** Sets where it opens, which is otherwise at the end of the main line. */
    prepare?: (session: BoardSession) => unknown;
    children: Snippet<[BoardSession]>;
    /** Shown in place of the error if the game has been deleted. */
    gone?: Snippet;
  }

  const { subject, prepare, children, gone }: Props = $props();

  async function open() {
    const session = new BoardSession(await openBoard(subject));
    session.go(session.mainLine.at(-1));
    await prepare?.(session);
    return session;
  }

  const opening = open();
</script>

{#await opening}
  <Loading />
{:then session}
  {@render children(session)}
{:catch error}
  {#if gone && asCoreError(error).kind === 'notFound'}
    {@render gone()}
  {:else}
    <Page title="Board" back><Notice tone="danger">{messageOf(error)}</Notice></Page>
  {/if}
{/await}
