game-sudoku = 数独
game-sudoku-rules = 填满盘面，使每行、每列、每宫都恰好包含 1 到 9。拿不准时，可以用笔记记下候选数。
sudoku-goal = 填完 { $holes } 个空格
fact-sudoku-filled = 填对格数
fact-sudoku-mistakes = 填错次数

sudoku-line-character = 第 { $position } 个字符“{ $character }”无效。请用 1 到 9 表示数字，用点、0 或 _ 表示空格
sudoku-line-length = 数独应有 81 格，这里却有 { $count } 格

## Parts of hints

sudoku-cell = 第 { $row } 行第 { $column } 列
sudoku-unit =
    { $unit ->
        [row] 第 { $number } 行
        [column] 第 { $number } 列
       *[box] 第 { $number } 宫
    }
sudoku-crossing =
    { $crossing ->
        [row] 第 { $crossing_number } 行
        [column] 第 { $crossing_number } 列
       *[box] 第 { $crossing_number } 宫
    }

## Hints

sudoku-hint-clash = { sudoku-cell }的 { $digit } 填错了：{ sudoku-unit }里还有一个 { $digit }。先把它擦掉。
sudoku-hint-wrong = { sudoku-cell }的 { $digit } 眼下虽无冲突，但这样填下去无解。先把它擦掉。
sudoku-hint-naked-single = { sudoku-cell }只能填 { $digit }：其他数字都已出现在它所在的行、列或宫里。
sudoku-hint-naked-single-after = 排除其他候选数后，{ sudoku-cell }只剩下 { $digit }。
sudoku-hint-hidden-single = { sudoku-unit }的 { $digit } 只能填在{ sudoku-cell }：其余空格的同行、同列或同宫里都已有 { $digit }。
sudoku-hint-hidden-single-after = 排除其他位置后，{ sudoku-unit }的 { $digit } 只能填在{ sudoku-cell }。
sudoku-hint-locked = 区块排除：{ sudoku-unit }里能填 { $a } 的格子都在{ sudoku-crossing }，所以{ sudoku-crossing }的其余格子可以排除 { $a }。
sudoku-hint-naked-pair = 显性数对：{ sudoku-unit }有两格只能填 { $a } 或 { $b }，这两个数字被它们占用，其余格子都可以排除。
sudoku-hint-naked-triple = 显性三数组：{ sudoku-unit }有三格只能填 { $a }、{ $b } 或 { $c }，这三个数字被它们占用，其余格子都可以排除。
sudoku-hint-hidden-pair = 隐性数对：{ sudoku-unit }的 { $a } 和 { $b } 只能填在同样的两格里，所以这两格可以排除其他数字。
sudoku-hint-hidden-triple = 隐性三数组：{ sudoku-unit }的 { $a }、{ $b } 和 { $c } 一共只有三格可填，所以这三格可以排除其他数字。
sudoku-hint-x-wing =
    { $unit ->
        [row] X 翼：第 { $number } 行和第 { $other } 行的 { $a } 只能填在同样的两列，所以这两列的其余格子可以排除 { $a }。
       *[column] X 翼：第 { $number } 列和第 { $other } 列的 { $a } 只能填在同样的两行，所以这两行的其余格子可以排除 { $a }。
    }
sudoku-hint-xy-wing = XY 翼：{ sudoku-cell }不是 { $first } 就是 { $second }。无论填哪个，两翼中必有一格是 { $a }，所以同时受两翼影响的格子可以排除 { $a }。
sudoku-rows-missing = 数独应有 81 格，这里却有 { $count } 格。整行留空会被当作两道题之间的间隔，请在该行填一个 0
