level-easy = 简单
level-medium = 普通
level-hard = 困难
level-inferno = 地狱
