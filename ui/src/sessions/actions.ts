/** Renaming, exporting and deleting sessions and projects. */

import FileDown from '@lucide/svelte/icons/file-down';
import FilePen from '@lucide/svelte/icons/file-pen';
import NotebookPen from '@lucide/svelte/icons/notebook-pen';
import Pencil from '@lucide/svelte/icons/pencil';
import Plus from '@lucide/svelte/icons/plus';
import Trash from '@lucide/svelte/icons/trash';
import type { MenuItem } from '../controls/Menu.svelte';
import { language, t } from '../i18n';
import { commands, DEFAULT_PROJECT, type Project, type SessionId } from '../ipc';
import { prompts } from '../state/prompts.svelte';
import { toasts } from '../state/toasts.svelte';
import { workspace } from '../state/workspace.svelte';

export const titleOf = (title: string | null, files: string[]) => title ?? files[0] ?? t.newSession;

export const nameOf = ({ name }: Project) => (name === DEFAULT_PROJECT ? t.defaultProject : name);

export function announceSaved(file: string | null) {
  if (file) toasts.show({ tone: 'good', text: t.savedAs(file) });
}

export const fileName = (title: string | null, otherwise: string, extension: string) =>
  `${title?.replace(/[\\/:*?"<>|.\s]+/g, ' ').trim() || otherwise}.${extension}`;

export async function exportSession(id: SessionId, title: string | null, format: 'md' | 'docx') {
  const name = fileName(title, t.conversation, format);
  announceSaved(await commands.exportSession(id, name, language()));
}

export function askName(title: string, action: string, value = '') {
  return prompts.text({ title, action, field: { label: t.name, value } });
}

export async function newProject() {
  const name = await askName(t.newProject, t.create);
  if (!name) return;
  await workspace.newSession(await commands.projectNamed(name));
  await workspace.reload();
}

function removal(title: string, detail: string, deletion: () => Promise<unknown>): MenuItem {
  const run = async () => {
    if (await prompts.confirm({ title, detail, action: t.delete, danger: true })) {
      await workspace.remove(deletion);
    }
  };
  return { label: t.deleteEllipsis, icon: Trash, danger: true, divided: true, run };
}

function renaming(current: string, rename: (name: string) => Promise<unknown>): MenuItem {
  const run = async () => {
    const name = await askName(t.rename, t.rename, current);
    if (name) await rename(name).then(workspace.reload);
  };
  return { label: t.renameEllipsis, icon: Pencil, run };
}

async function writeMemo(id: SessionId) {
  await workspace.open(id);
  workspace.dialog = { kind: 'memo' };
}

export function sessionMenu(id: SessionId, title: string): MenuItem[] {
  return [
    renaming(title, (name) => commands.renameSession(id, name)),
    { label: t.writeMemo, icon: FilePen, run: () => writeMemo(id) },
    { label: t.exportMarkdown, icon: FileDown, run: () => exportSession(id, title, 'md') },
    { label: t.exportWord, icon: FileDown, run: () => exportSession(id, title, 'docx') },
    removal(t.deleteNamed(title), t.deleteSessionDetail, () => commands.deleteSession(id)),
  ];
}

export function projectMenu(project: Project): MenuItem[] {
  const [id, name] = [project.id, nameOf(project)];
  return [
    { label: t.newSession, icon: Plus, run: () => workspace.newSession(id) },
    {
      label: t.notesAndNames,
      icon: NotebookPen,
      run: () => (workspace.dialog = { kind: 'project', project: id }),
    },
    renaming(name, (name) => commands.renameProject(id, name)),
    removal(t.deleteNamed(name), t.deleteProjectDetail, () => commands.deleteProject(id)),
  ];
}
