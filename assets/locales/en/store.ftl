disk-full = Cannot write { $path }: the disk is full. Free some space and try again. What was saved before is safe.
disk-full-or-failing = Cannot use { $path }: the disk is full or failing. Free some space, or check the disk, and try again.
file-read-only = Cannot write { $path }: it or its folder is read-only. Make both writable for your account and try again.

store-damaged = { $path } is damaged and has been left as it is. At its next start, the Tidepool window sets it aside and keeps what can be read. To use a backup instead, close Tidepool, move this file away with the -wal and -shm files beside it, and put the backup in its place.
store-damaged-in-use = { $path } is damaged, and cannot be set aside while another Tidepool has it open. End your other Tidepool commands, and close DSH, which may have started one.
store-out-of-reach = the record book could not be opened at the start
store-being-read = another program is reading it
store-set-aside = The record book was damaged, so an empty one has been started. The old file is kept as { $path }.
store-salvaged = The record book was damaged, so a new one has been started with what could be read (matches and races: { $count }). The old file is kept as { $path }.
store-not-kept = You can play, but no match, race or chat will be kept until this is mended and Tidepool is restarted. { $why }
store-entry-unreadable = That entry of { $path } cannot be read, and has been left as it is: { $why }
store-rows-unreadable = Some entries of { $path } cannot be read and were left out ({ $count }). The rest is unharmed.

settings-empty = { $path } is empty, so every setting has its default, the token caps too. Put your copy back, or remove the file.
settings-unknown-game = { $path }: race.games_off names "{ $name }", which is not a game. Use mines, sudoku, fifteen, 2048, blocks or snake.
key-unknown = { $path }: { $key } is not known, and is ignored.
key-misspelt = { $path }: { $key } is not known, and is ignored. Did you mean { $meant }?

text-not-utf8 = line { $number } is not UTF-8 text. If the file is not damaged, save it as UTF-8
file-entry = the entry that starts on line { $number }: { $why }
file-no-entries = There is nothing in { $path }.
board-row-length = row { $row } has { $count } cells, not { $side }

doctor-set-aside = A damaged record book was set aside as { $path }. It may hold your prompts and chats, so delete it when you no longer need it.
doctor-log = The log for bug reports is { $path }
