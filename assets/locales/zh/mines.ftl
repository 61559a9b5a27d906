game-mines = 扫雷
game-mines-rules = 翻开所有没有雷的格子：数字表示周围有几颗雷，全程无需猜测。给雷插上旗，数字周围的旗插够后，再选它就能翻开周围其余的格子。
mines-goal = 扫清 { $rows }×{ $columns } 雷区里的 { $mines } 颗雷
fact-mines-opened = 翻开格数
fact-mines-flags = 插旗数
fact-mines-clicks = 操作次数

## Hints

mines-hint-untouched = 从哪里开始都行：翻开的第一格一定安全。
mines-hint-satisfied = { mines-wrong-flag }这个 { $number } 周围的雷已经找齐，其余相邻的格子都安全。
mines-hint-crowded = 这个 { $number } 周围没翻开的格子正好有 { $number } 个，所以全是雷。
mines-hint-all-found = { mines-wrong-flag }{ $mines } 颗雷已全部找到，剩下的格子都安全。
mines-hint-contained = { mines-wrong-flag }{ mines-first } 还差 { $firstMissing } 颗雷，而且只能在它与{ mines-second } 共用的格子里。这样{ mines-second } 的雷也齐了，它周围其余的格子都安全。
mines-hint-overflowing =
    { mines-wrong-flag }{ mines-first } 还差 { $firstMissing } 颗雷，但它与{ mines-second } 共用的格子里最多只有 { $secondMissing } 颗，所以它周围其余没翻开的格子都是雷。{ $rest ->
        [safe] 共用格里的雷正好补齐{ mines-second }，后者周围其余的格子都安全。
       *[none] {""}
    }

## Parts of hints. $side is where the first of two numbers lies.

mines-wrong-flag =
    { $flag ->
        [wrong] 这里有旗插错了。
       *[none] {""}
    }
mines-first =
    { $side ->
        [left] 左边的
        [right] 右边的
        [upper] 上方的
       *[lower] 下方的
    } { $first }
mines-second =
    { $side ->
        [left] 右边的
        [right] 左边的
        [upper] 下方的
       *[lower] 上方的
    } { $second }
