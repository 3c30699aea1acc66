import type { ImportProgress } from '../ipc/generated/ImportProgress';
import type { ImportSummary } from '../ipc/generated/ImportSummary';
import { hasUnfinishedImport, resumeImport } from '../ipc/generated/commands';
import { Task } from '../ipc/task.svelte';
import { toast } from '../widgets/toasts.svelte';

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

/** Finishes an import that a quit cut short, and says what came of it. */
export async function finishImport() {
  if (!(await hasUnfinishedImport())) return;
  const { task } = importing;
  await runImport(resumeImport);
  if (importing.task !== task) return;
  if (task.error) throw task.error;
  for (const { name, problem } of importing.summary?.files ?? []) {
    if (problem) toast(`The import of ${name} could not go on: ${problem}.`, 'danger');
    else if (!importing.summary?.stopped) toast(`The import of ${name} is finished.`);
  }
}

export function forgetImport() {
  Object.assign(importing, idle());
}
