import type { ImportProgress } from '../ipc/generated/ImportProgress';
import type { ImportSummary } from '../ipc/generated/ImportSummary';
import { hasUnfinishedImport, resumeImport } from '../ipc/generated/commands';
import { Task } from '../ipc/task.svelte';
import { perAccount } from '../state/perAccount.svelte';
import { toast } from '../widgets/toasts.svelte';

/** The running or last import, which outlives the screen that started it. */
export const currentImport = perAccount(() => ({
  task: new Task(),
  progress: null as ImportProgress | null,
  summary: null as ImportSummary | null,
}));

export function runImport(read: () => Promise<ImportSummary | null>): Promise<void> {
  const importing = currentImport();
  return importing.task.run(async () => {
    importing.progress = null;
    const summary = await read();
    if (summary) importing.summary = summary;
  });
}

/** Finishes an import that a quit cut short, and says what came of it. */
export async function finishImport() {
  const importing = currentImport();
  if (!(await hasUnfinishedImport())) return;
  await runImport(resumeImport);
  if (importing !== currentImport()) return;
  if (importing.task.error) throw importing.task.error;
  for (const { name, problem } of importing.summary?.files ?? []) {
    if (problem) toast(`The import of ${name} could not go on: ${problem}.`, 'danger');
    else if (!importing.summary?.stopped) toast(`The import of ${name} is finished.`);
  }
}
