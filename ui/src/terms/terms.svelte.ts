/** The key terms of the open session or its project, and the one that is being looked at. */

import type {
  AttachmentId,
  Failure,
  Found,
  Language,
  Register,
  RegisterOf,
  TermEdit,
  TermKind,
} from '../ipc';
import { asFailure, commands } from '../ipc';
import { coalesce } from '../state/coalesce';
import { workspace } from '../state/workspace.svelte';

class Terms {
  /** `null` while it is first being read. */
  register = $state.raw<Register | null>(null);
  failure = $state.raw<Failure | null>(null);
  /** With no `kind`, all of that contract's terms. */
  selected = $state.raw<{ attachment: AttachmentId; kind: TermKind | null } | null>(null);
  filter = $state('');
  #of: RegisterOf | null = null;

  /** The contract, where a session has just one. */
  get only() {
    const [first, second] = this.register?.contracts ?? [];
    return second || this.#of?.kind === 'project' ? undefined : first;
  }

  /** Forgets the register of anything else. */
  turnTo(of: RegisterOf) {
    if (of.kind === this.#of?.kind && of.id === this.#of.id) return;
    this.#of = of;
    this.filter = '';
    this.register = this.failure = this.selected = null;
  }

  readonly reload = coalesce(async () => {
    const of = this.#of;
    try {
      const register = of && (await commands.register(of));
      if (of !== this.#of) return;
      [this.register, this.failure] = [register, null];
      if (!this.contract(this.selected?.attachment)) this.selected = null;
    } catch (thrown) {
      if (of === this.#of) this.failure = asFailure(thrown);
    }
  });

  contract(id?: AttachmentId | null) {
    return this.register?.contracts.find(({ attachment }) => attachment === id);
  }

  async correct(attachment: AttachmentId, kind: TermKind, edit: TermEdit) {
    await commands.correctTerm(attachment, kind, edit);
    await this.reload();
  }

  export(name: string, language: Language) {
    return this.#of ? commands.exportRegister(this.#of, name, language) : Promise.resolve(null);
  }

  /** Shows a contract, or some words of it. In a project's register it may be another session's. */
  async open(attachment: AttachmentId, place?: Found) {
    const session = this.contract(place?.attachment ?? attachment)?.session;
    const conversation =
      session === undefined ? workspace.conversation : await workspace.open(session);
    if (place) conversation?.reading.cite(place);
    else conversation?.reading.open(attachment);
  }
}

export const terms = new Terms();
