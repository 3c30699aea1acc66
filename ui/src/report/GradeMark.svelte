<script lang="ts">
  import type { Grade } from '../ipc/generated/Grade';
  import { GRADES } from './wording';

  const { grade }: { grade: Grade } = $props();
</script>

<span style:background="var(--{GRADES[grade].color})" aria-hidden="true">
  {GRADES[grade].glyph}
</span>

<style>
  span {
    display: inline-grid;
    flex: none;
    place-items: center;
    width: 20px;
    height: 20px;
    border-radius: 50%;
    color: var(--surface);
    font-size: 0.6875rem;
    font-weight: 750;
    line-height: 1;
  }
</style>
