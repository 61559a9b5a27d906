game-snake = 贪吃蛇
game-snake-rules = 控制小蛇去吃食物，每吃一口就会变长，也会快一点。别撞墙，也别咬到自己。
snake-goal = 吃到 { $count } 份食物
fact-snake-eaten = 吃到的食物
fact-snake-steps = 移动格数
