<!-- A rival of whom only a name and a rating are known. -->
<script lang="ts">
  import type { Rating } from '../ipc/generated/Rating';
  import { queueRival } from '../ipc/generated/commands';
  import { noFilter } from '../library/filter';
  import RatingFields from '../people/RatingFields.svelte';
  import { knownRivals } from '../people/rivals.svelte';
  import { LICHESS_BLITZ } from '../people/wording';
  import { navigate } from '../platform/navigation.svelte';
  import Field from '../widgets/Field.svelte';
  import TaskForm from '../widgets/TaskForm.svelte';

  let name = $state('');
  let rating = $state<Rating>(
    $state.snapshot(knownRivals().list?.me.rating) ?? { value: 1500, pool: LICHESS_BLITZ },
  );

  async function queue() {
    const recipe = { subject: 'player', filter: noFilter() } as const;
    await queueRival({ name, recipe, sources: [{ kind: 'rating', rating }] });
    navigate('rivals');
  }
</script>

<TaskForm action="Add this rival" work={queue}>
  <Field label="Name"><input name="name" maxlength="60" required bind:value={name} /></Field>
  <RatingFields
    bind:rating
    hint="Until you add games of theirs, a typical player of this rating plays under their name."
  />
</TaskForm>
