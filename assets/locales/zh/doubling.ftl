game-2048 = 2048
game-2048-rules = 把所有方块滑向一边，数字相同的两块相遇就会合并相加。每走一步都会冒出新方块，要在无路可走之前合出目标数字。
doubling-goal = 合出 { $tile }
fact-2048-score = 得分
fact-2048-best-tile = 最大方块
fact-2048-moves = 步数
