<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Button from '../widgets/Button.svelte';

  interface Props {
    /** What is paged through, in the singular. */
    noun: string;
    status: string;
    onprevious?: () => void;
    onnext?: () => void;
  }

  const { noun, status, onprevious, onnext }: Props = $props();
</script>

<div class="row" data-controls>
  <span class="grow muted" role="status">{status}</span>
  <Button icon={ChevronLeft} label="Previous {noun}" disabled={!onprevious} onclick={onprevious} />
  <Button icon={ChevronRight} label="Next {noun}" disabled={!onnext} onclick={onnext} />
</div>
