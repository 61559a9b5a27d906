level-easy = Easy
level-medium = Medium
level-hard = Hard
level-inferno = Inferno
