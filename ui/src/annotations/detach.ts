/** Detaching, which asks first where the user's highlights would go too. */

import { say, t } from '../i18n';
import { asFailure, commands, type Attachment, type Folder } from '../ipc';
import { prompts } from '../state/prompts.svelte';

type Command = (id: number) => Promise<unknown>;

async function askingFirst({ id, name }: Attachment | Folder, detach: Command, erase: Command) {
  try {
    await detach(id);
  } catch (thrown) {
    const failure = asFailure(thrown);
    if (failure.code !== 'annotated') throw thrown;
    const agreed = await prompts.confirm({
      title: t.detachNamed(name),
      detail: `${say(failure)} ${t.keepInMemo}`,
      action: t.eraseAndDetach,
      danger: true,
    });
    if (agreed) await erase(id).then(() => detach(id));
  }
}

export const detachFile = (file: Attachment) =>
  askingFirst(file, commands.detach, commands.removeAnnotations);

export const detachFolder = (folder: Folder) =>
  askingFirst(folder, commands.detachFolder, commands.removeFolderAnnotations);
