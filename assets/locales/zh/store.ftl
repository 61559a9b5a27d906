disk-full = 无法写入 { $path }：磁盘已满。请腾出空间后重试，此前保存的内容不受影响。
disk-full-or-failing = 无法使用 { $path }：磁盘已满或出现故障。请腾出空间或检查磁盘后重试。
file-read-only = 无法写入 { $path }：该文件或所在文件夹是只读的。请为当前账户开放两者的写入权限后重试。

store-damaged = { $path } 已损坏，未作改动。下次启动 Tidepool 窗口时，会把它另存一旁，并保留还能读出的内容。如果想改用备份，请先关闭 Tidepool，把该文件连同旁边的 -wal 和 -shm 文件一起移走，再放入备份。
store-damaged-in-use = { $path } 已损坏，但另一个 Tidepool 正在使用它，暂时无法另存。请结束其他 Tidepool 命令，并关闭 DSH（它可能启动了一个）。
store-out-of-reach = 启动时未能打开战绩簿
store-being-read = 另一个程序正在读取它
store-set-aside = 战绩簿已损坏，现已换用一本空的。原文件保留为 { $path }。
store-salvaged = 战绩簿已损坏，现已用还能读出的内容（对局和竞速共 { $count } 条）建了一本新的。原文件保留为 { $path }。
store-not-kept = 你可以照常游玩，但在解决下面的问题并重启 Tidepool 之前，对局、竞速和聊天都不会保存。{ $why }
store-entry-unreadable = { $path } 中的这条记录无法读取，未作改动：{ $why }
store-rows-unreadable = { $path } 中有 { $count } 条记录无法读取，已略过。其余记录完好。

settings-empty = { $path } 是空的，所有设置（包括 token 上限）都取默认值。请放回你的备份，或删除该文件。
settings-unknown-game = { $path }：race.games_off 中的“{ $name }”不是游戏名。请用 mines、sudoku、fifteen、2048、blocks 或 snake。
key-unknown = { $path }：不认识 { $key }，已忽略。
key-misspelt = { $path }：不认识 { $key }，已忽略。是不是想写 { $meant }？

text-not-utf8 = 第 { $number } 行不是 UTF-8 文本。如果文件没有损坏，请另存为 UTF-8
file-entry = 从第 { $number } 行开始的条目：{ $why }
file-no-entries = { $path } 里没有内容。
board-row-length = 第 { $row } 排有 { $count } 格，应为 { $side } 格

doctor-set-aside = 损坏的战绩簿已另存为 { $path }。其中可能有你的提示词和聊天记录，不再需要时请删除。
doctor-log = 报告问题时可附上日志 { $path }
