game-fifteen = 数字华容道
game-fifteen-rules = 把方块滑进空格，按 1 到 15 排好，空格留在最后。与空格同行或同列的方块可以一起滑动，每块算一步。
fifteen-goal = 复原打乱了 { $shuffles } 步的方块
fact-fifteen-moves = 步数

fifteen-step = 把 { $tile } 向{ $way ->
        [up] 上
        [down] 下
        [left] 左
       *[right] 右
    }滑
fifteen-remaining = 算上这一步，最少还要 { $moves } 步。
fifteen-hint-last = { fifteen-step }，就完成了。
fifteen-hint-home = { fifteen-step }，正好归位。{ fifteen-remaining }
fifteen-hint-closer = { fifteen-step }，离它的位置更近一步。{ fifteen-remaining }
fifteen-hint-aside = { fifteen-step }：虽然暂时走远了，但能给 { $next } 让路。{ fifteen-remaining }

fifteen-wrong-count = 应有 16 个数字，实际有 { $count } 个
fifteen-not-a-tile = “{ $word }”不是 0 到 15 之间的整数
fifteen-repeated-tile = { $tile } 重复出现
