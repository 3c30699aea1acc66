<!-- A rival of whom only a name and a rating are known. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Alias } from '../ipc/generated/Alias';
  import type { Rating } from '../ipc/generated/Rating';
  import type { RivalId } from '../ipc/generated/RivalId';
  import type { RivalSource } from '../ipc/generated/RivalSource';
  import { queueRival } from '../ipc/generated/commands';
  import { noFilter } from '../library/filter';
  import RatingFields from '../people/RatingFields.svelte';
  import { knownRivals } from '../people/rivals.svelte';
  import Dialog from '../widgets/Dialog.svelte';
  import Field from '../widgets/Field.svelte';
  import TaskForm from '../widgets/TaskForm.svelte';

  interface Props {
    name: string;
    /** Whose games it learns, should any come. */
    alias?: Alias;
    onmade: (id: RivalId) => Promise<void>;
    onclose: () => void;
  }
  const { name: suggested, alias, onmade, onclose }: Props = $props();

  let name = $state(untrack(() => suggested));
  const own = knownRivals().list?.me;
  // A pairing gives a FIDE rating.
  let rating = $state<Rating>(
    own && own.ratingOrigin !== 'assumed'
      ? $state.snapshot(own.rating)
      : { value: 1800, pool: { scale: 'fide', speed: null } },
  );

  async function queue() {
    const recipe = { subject: 'player', filter: noFilter() } as const;
    const sources: RivalSource[] = alias ? [{ kind: 'pgn', player: alias }] : [];
    await onmade(
      await queueRival({ name, recipe, sources: [...sources, { kind: 'rating', rating }] }),
    );
  }
</script>

<Dialog title="A rival from a rating" {onclose}>
  <TaskForm action="Add this rival" work={queue}>
    <Field label="Name"><input name="name" maxlength="60" required bind:value={name} /></Field>
    <RatingFields
      bind:rating
      hint="Until you add games of theirs, a typical player of this rating plays under their name."
    />
  </TaskForm>
</Dialog>
