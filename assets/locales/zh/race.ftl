race-outcome-won = 获胜
race-outcome-lost = 落败
race-outcome-quit = 认输
race-outcome-void = 作废
race-challenge-line = 挑战 · { $game } · { $level } · { $project }
race-one-at-a-time = 已有一场比赛在进行，这条命令会照常运行，但不参赛。
race-cannot-run = 无法运行 { $program }：{ $why }
race-not-erased = { $path } 中可能还留有比赛记录：{ $why }。请处理后再清除一次。

notify-approval = 智能体在等你批准
notify-question = 智能体有问题等你回答
notify-completed = 任务完成
notify-failed = 任务失败
notify-lost = DSH 断开，任务中断
notify-offer = 和智能体比一场？
