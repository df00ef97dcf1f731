/** Detaching, which asks first where the user's own work would go too. */

import { t } from '../i18n';
import { commands, type Attachment, type Folder } from '../ipc';
import { withConsent } from '../state/consent';

const question = (name: string) => ({
  title: t.detachNamed(name),
  action: t.eraseAndDetach,
  advice: t.keepInMemo,
});

export const detachFile = ({ id, name }: Attachment) =>
  withConsent(question(name), (consent) => commands.detach(id, consent));

export const detachFolder = ({ id, name }: Folder) =>
  withConsent(question(name), (consent) => commands.detachFolder(id, consent));
