import type { ImportProgress } from '../ipc/generated/ImportProgress';
import type { ImportSummary } from '../ipc/generated/ImportSummary';
import { Task } from '../ipc/task.svelte';

const idle = () => ({
  task: new Task(),
  progress: null as ImportProgress | null,
  summary: null as ImportSummary | null,
});

/** The running or last import, which outlives the screen that started it. */
export const importing = $state(idle());

export function runImport(read: () => Promise<ImportSummary | null>): Promise<void> {
  const { task } = importing;
  return task.run(async () => {
    importing.progress = null;
    const summary = await read();
    if (summary && importing.task === task) importing.summary = summary;
  });
}

export function forgetImport() {
  Object.assign(importing, idle());
}
