## The lobby

lobby-title = 与智能体竞速
lobby-waiting = 给智能体布置一个较长的任务，就会有小游戏向你发起挑战。在任务结束前达成目标即获胜。
lobby-no-dsh = DSH 运行时，较长的任务会带来挑战。也可以与任意命令竞速：tidepool race -- cargo build
lobby-offers-off = 挑战邀请已在设置中关闭。
lobby-snoozed = 挑战邀请已暂停，可在设置中恢复。
lobby-no-result = 上一场竞速的结果会显示在这里。
lobby-last = 上一场
lobby-training = 练习（不计入战绩）
lobby-take-up = 继续{ $game } · { $level }

## Offers and banners

offer-title = 和这个任务比一比？
offer-mid-task = 中途挑战：这个任务还要一阵
offer-you-win = 你先做到即获胜：{ $goal }。
offer-agent-wins = 任务先结束，则智能体获胜。
offer-pause-first = 先暂停当前棋盘（{ $key }），才能移到这些按钮。
offer-accept = 接受
offer-snooze = 一小时内免打扰
offer-never = 此项目不再邀请
needs-you = { $project }：{ $what }
needs-you-more = 还有 { $count } 个

## A board

play-race = 竞速
play-training = 练习
play-command-running = 命令运行中
play-hint = 提示
play-take-step = 照做
play-searching = 正在寻找最佳步骤…
play-new-board = 重新开局
play-leave = 离开
play-give-up = 放弃
play-finish = 继续下完
play-solved = 完成！
play-solved-text = 用时 { $time } 达成目标。
play-wrecked = 这一盘失败了
play-wrecked-race = 任务还在进行，你可以重新开局。
play-blocked = 智能体需要你
play-blocked-text = 请到 DSH 中处理，棋盘会在这里等你。
play-paused-race = 任务仍在继续。放弃会记为失败。
play-paused-saved = 棋盘已保存，离开后也能继续。
verdict-won = 你赢了智能体
verdict-lost = 智能体先完成了
verdict-quit = 你放弃了
verdict-void = 本场作废
verdict-won-text = 你用时 { $time } 达成目标，任务还没结束。
verdict-lost-text = 任务在 { $time } 后结束。继续下完不计入战绩。
verdict-quit-text = 本场记为失败。
verdict-void-text = 任务被取消、失败或与 DSH 断开，不算你输。
fact-restarts = 重开次数
note-mines-left = 剩余地雷
note-par = 最少步数
note-turn-to-start = 转向即开始
tool-open = 翻开
tool-flag = 插旗（或右键）
tool-write = 填入
tool-digit = 选择数字
tool-pencil = 笔记
tool-erase = 擦除
tool-undo = 撤销
tool-whole-row = 按住可滑动整行
tool-turn = 旋转
tool-turn-back = 反向旋转
tool-drop = 落下
tool-hold = 暂存

## The record book

book-none = 还没有竞速记录。接受一次挑战，就会记在这里。
book-no-match = 没有符合筛选条件的记录。
book-wins = 胜
book-losses = 负
book-voids = 作废
book-rate = 胜率
book-streak = 当前连胜
book-best-streak = 最长连胜
book-bests = 个人最佳
book-plot = 向上为胜，向下为负
book-all-games = 全部游戏
book-all-levels = 全部难度
book-all-outcomes = 全部结果
book-search = 搜索
book-export = 导出 { $format }
book-clear = 全部清除
book-clear-ask = 清除全部竞速记录？
book-clear-text = 所有竞速记录、其中的文字和导出的文件都将被永久擦除。对局记录不受影响。
demo-task = 实现一个带测试的登录页

## Settings

settings-races = 竞速
settings-offers = 挑战邀请
settings-offers-about = 较长的任务会带来挑战
settings-snoozed = 邀请暂停至
settings-offer-again = 恢复邀请
settings-prompts = 保留提示词
settings-prompts-about = 关闭后，邀请和记录中不含其文字
settings-notify = 桌面通知
settings-notify-about = 窗口不在前台时发送
settings-games = 可被抽到的游戏。最后一个不能关闭。
