<script lang="ts">
  import ProfileReport from '../report/ProfileReport.svelte';
  import Page from '../widgets/Page.svelte';
</script>

<Page title="My style" places wide><ProfileReport rival={null} /></Page>
