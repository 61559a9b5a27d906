exported = 已导出到 { $path }

## 回放

replay-empty = 文件是空的。
replay-foreign = 这不是 Tidepool 的回放文件。
replay-cut-short = 回放已损坏：文件不完整。
replay-bad-json = 回放已损坏：{ $why }。
replay-checksum = 回放已损坏：校验和不符，文件在导出后被改动过。
replay-field = 回放已损坏：{ $field }：{ $why }。
replay-impossible = 回放已损坏：{ $field } 的内容不可能出现在对局中。
replay-illegal-action = 回放已损坏：第 { $round } 回合中，{ $side } 的第 { $number } 个操作不合法。
replay-other-boards = 回放已损坏：第 { $round } 回合的操作得不出所记录的阵容。
replay-other-result = 回放已损坏：第 { $round } 回合的结果与记录不符。
replay-other-ending = 回放已损坏：对局的结局与记录不符。
replay-version = 回放的格式版本是 { $found }，而这个 Tidepool 只能读取版本 { $known }。请更新 Tidepool 后再打开。
replay-too-large = 回放超过了 { $limit } MiB 的上限。
replay-no-file = 找不到文件 { $path }。
replay-unknown-verdict = 这条回复的处理结果是按其他版本的规则记录的。
replay-stdin-window = 窗口无法读取标准输入，请指定文件。
replay-heading = { $blue }（蓝方）对 { $red }（红方），种子 { $seed }
replay-checked = 已核对：重新执行全部操作后，阵容和结果都一致。
replay-other-rules = 这局用的是其他规则（版本 { $theirs }，现为 { $ours }），只按记录显示，不作核对。
match-of-ladder = 第 { $id } 局属于天梯 { $ladder }。可以用 `tidepool replay { $id }` 观看，或继续该天梯。
match-other-rules = 第 { $id } 局用的是其他规则，无法继续。可以用 `tidepool replay { $id }` 观看。

## 天梯

ladder-player-count = 天梯需要 2 到 { $max } 名玩家。
ladder-no-people = 只有电脑和模型可以参加天梯。
ladder-player-twice = { $player } 出现了两次。
ladder-pair-count = 天梯最多容纳 { $matches } 局，因此 { $players } 名玩家可以下 1 到 { $most } 组。
ladder-not-found = 没有天梯 { $id }。
ladder-in-use = 天梯 { $id } 正在另一个 Tidepool 中进行。
ladder-busy = 天梯 { $id } 还在进行，请先暂停。
ladder-other-rules = 天梯 { $id } 用的是其他规则，无法继续。排名和对局仍可查看。
ladder-none-stored = 还没有进行过天梯。
ladder-heading = 天梯 { $id }：{ $players } 名玩家，{ $pairs } 组，种子从 { $seed } 起
ladder-estimate = 还要下 { $matches } 局，预计约 { $requests } 次请求、{ $tokens } token。上限内还可使用 { $cap }。
ladder-estimate-free = 还要下 { $matches } 局，不发送请求，也不消耗 token。
ladder-estimate-over = 预计进行到约 { $percent }% 时就会达到上限，届时可以调高上限再继续。
ladder-backing-off = 遇到限流，稍后再发送请求
ladder-waiting-for-replies = 收到进行中的回复后即停止。按 Ctrl-C 可放弃这些回复
ladder-halt-paused = 天梯已暂停。
ladder-halt-cap = 下一次请求会超过天梯的 token 上限。
ladder-halt-provider = 无法请求 { $player }，这不会计入它的成绩。{ $cause }
ladder-other-levels = 它没有“{ $level }”这一思考强度，可选的有 { $offered }。请换一个强度或不指定强度，新开一个天梯。
ladder-no-levels = 它没有思考强度可选。请不指定强度，新开一个天梯。
ladder-how-to-resume = 天梯已保存。继续：tidepool ladder --resume { $id }
ladder-how-to-raise = 已消耗 { $tokens } token，天梯已保存。调高上限后继续：tidepool ladder --resume { $id } --max-tokens N
ladder-unanchored = 这个天梯没有电脑作基准，因此平均分定为 1000，只有分差有意义。
ladder-player = 玩家
ladder-rating = 等级分
ladder-interval = 95% 区间
ladder-range = { $low } 至 { $high }
ladder-anchor = 基准
ladder-results = 胜-平-负
ladder-illegal = 违规
ladder-timeouts = 超时
ladder-tokens-each = 每局 token
ladder-time-each = 每局用时
