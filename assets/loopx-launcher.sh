#!/bin/sh
# Written by Tidepool. Runs LoopX in a way that works in DSH's sandbox, and with its usage ping off.
export LOOPX_USAGE_PING=0 PATH={bin}:"$PATH"
# The home folder is read-only there, so a new registry keeps its state in the project, and remembers that.
[ -f .loopx/registry.json ] || set -- --runtime-root "$PWD/.loopx/runtime" "$@"
{program} "$@"
status=$?
# A folder that ignores itself stays out of git's status in any repository, worktree or subfolder.
if [ -d .loopx ] && [ ! -e .loopx/.gitignore ] && [ ! -L .loopx/.gitignore ]; then echo '*' >.loopx/.gitignore; fi
exit $status
