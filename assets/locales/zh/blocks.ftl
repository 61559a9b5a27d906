game-blocks = 叠珊瑚
game-blocks-rules = 移动、旋转落下的珊瑚，填满一整行即可消除。不合适的可以先暂存，别让珊瑚堆到顶。
blocks-goal = 消除 { $lines } 行
fact-blocks-lines = 消除行数
fact-blocks-score = 得分
fact-blocks-pieces = 落下块数
