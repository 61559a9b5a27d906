// Keeps the relay's own faults away from DSH.

const MAX_WARNINGS = 10
let warnings = 0

/**
 * Says what went wrong on stderr. A fault that comes with every event must not flood DSH's terminal.
 * @param {unknown} error
 */
export function warn(error) {
  if (warnings++ < MAX_WARNINGS) console.warn('tidepool:', error instanceof Error ? error.message : error)
}

/**
 * A synchronous function that warns instead of throwing.
 * @template {unknown[]} Args
 * @param {(...args: Args) => unknown} action
 * @returns {(...args: Args) => void}
 */
export function guarded(action) {
  return (...args) => {
    try {
      action(...args)
    } catch (error) {
      warn(error)
    }
  }
}
