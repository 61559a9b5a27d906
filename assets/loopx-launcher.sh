#!/bin/sh
# Written by Tidepool. Runs LoopX in a way that works in DSH's sandbox, and with its usage ping off.
export LOOPX_USAGE_PING=0 PATH={bin}:"$PATH"
# The home folder is read-only there, so the state goes in the project, unless its registry already has it elsewhere.
if [ -d .loopx/runtime ] || [ ! -f .loopx/registry.json ]; then set -- --runtime-root "$PWD/.loopx/runtime" "$@"; fi
{program} "$@"
status=$?
# A folder that ignores itself stays out of git's status in any repository, worktree or subfolder.
if [ -d .loopx ] && [ ! -L .loopx ] && [ ! -e .loopx/.gitignore ] && [ ! -L .loopx/.gitignore ]; then
    echo '*' >.loopx/.gitignore
fi
exit $status
