<script lang="ts">
  import { route } from '../platform/navigation.svelte';
  import ProfileReport from '../report/ProfileReport.svelte';
  import PersonPage from './PersonPage.svelte';

  const rival = Number(route.params.rival);
</script>

<PersonPage person={{ kind: 'rival', id: rival }}><ProfileReport {rival} /></PersonPage>
