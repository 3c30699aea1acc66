<script lang="ts">
  import Card from '../widgets/Card.svelte';
  import Loading from '../widgets/Loading.svelte';
  import Page from '../widgets/Page.svelte';

  // The texts are long and many, so each is laid out only while it is open.
  const open = $state<Record<string, boolean>>({});
</script>

<Page title="Licences" back>
  <p>
    CopyChess is free software, which you may share and change under the GNU General Public License,
    version 3 or later. It comes with no warranty. It is built from these works.
  </p>
  {#await import('virtual:licences')}
    <Loading />
  {:then { default: { works, texts } }}
    <Card>
      <div>
        {#each works as { name, licence, source, texts: places } (name)}
          <details bind:open={open[name]}>
            <summary>{name} <span class="muted">{licence}</span></summary>
            {#if open[name]}
              <p class="muted">{source}</p>
              {#each places as place (place)}<pre>{texts[place]}</pre>{/each}
            {/if}
          </details>
        {/each}
      </div>
    </Card>
  {/await}
</Page>

<style>
  details {
    overflow-wrap: anywhere;
  }
  pre {
    font-size: var(--text-sm);
    white-space: pre-wrap;
  }
</style>
