/** The window's only way to the engine. `bindings.ts` is generated from the Rust types. */

import type { Failure } from './bindings';

export * from './bindings';

/** Commands reject with a `Failure`. Anything else is a fault in the window itself. */
export function asFailure(thrown: unknown): Failure {
  if (typeof thrown === 'object' && thrown && 'message_zh' in thrown) return thrown as Failure;
  return { code: 'internal', message: String(thrown), message_zh: `窗口出现内部错误：${thrown}` };
}
