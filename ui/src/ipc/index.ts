/** The window's only way to the engine. `bindings.ts` is generated from the Rust types. */

import type { Failure } from './bindings';

export * from './bindings';

export function asFailure(thrown: unknown): Failure {
  const isFailure = typeof thrown === 'object' && thrown && 'code' in thrown && 'message' in thrown;
  return isFailure
    ? { code: String(thrown.code), message: String(thrown.message) }
    : { code: 'window', message: String(thrown) };
}
