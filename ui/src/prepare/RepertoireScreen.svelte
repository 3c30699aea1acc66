<script lang="ts">
  import { SIDES } from '../report/wording';
  import Page from '../widgets/Page.svelte';
  import RepertoireCard from './RepertoireCard.svelte';
</script>

<Page title="My repertoire" subtitle="Plans, rehearsals and drills are made from it" places>
  {#each SIDES as side (side)}<RepertoireCard {side} />{/each}
</Page>
