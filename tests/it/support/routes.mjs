// Prints the method and path of every call that the relay offers.

import { openDesk } from '../../../assets/dsh-plugin/desk.mjs'
import { routes } from '../../../assets/dsh-plugin/index.mjs'

const ctx = { on() {}, inject() {}, effect() {} }
const desk = openDesk(ctx, { runFolder: 'run' })
console.log(Object.keys(routes(ctx, '', new Set(), {}, desk)).join('\n'))
